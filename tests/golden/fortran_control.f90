! Control flow is lowered, so that each directive runs when the source says.
subroutine control(a, mode)
  implicit none
  real :: a(4)
  integer :: mode
  !$acc declare copy(a)
  if (mode < 0) return
  select case (mode)
  case (1)
    !$acc update self(a)
  case default
    goto 20
  end select
  block
    real :: scratch(2)
    !$acc declare create(scratch)
    print *, "it's ""text"" \ still"
  end block
20 continue
end subroutine
