module tables
  integer, parameter :: sizes(2) = [3, 4]
  ! The bound is a constant that is not worked out, so this is a global with no descriptor.
  real :: table(0:sizes(1))
end module

subroutine places
  use tables
  integer :: count
  real(8) :: sums(4)
  ! `sums` is aligned, at byte 8.
  common /totals/ count, sums
  pointer (address, pointee(10))
  !$acc update self(table, sums, pointee)
end subroutine

! An associate name keeps the bounds that its selector had.
subroutine associated(fields, k)
  type field
    real, allocatable :: values(:)
  end type
  type(field) :: fields(3)
  associate (values => fields(k)%values)
    k = k + 1
    !$acc update self(values(2:))
  end associate
end subroutine

! Positions 1 to 7, 3 to 9, and none.
subroutine strides(a, n, step)
  real :: a(10)
  integer :: step
  !$acc update self(a(2:9:3))
  !$acc update self(a(10:3:-2))
  !$acc update self(a(5:4:2))
  !$acc update self(a(:n:step))
end subroutine

subroutine upload(a, *)
  real :: a(4), b(2)
  !$acc update device(a)
  return 1
entry download(a, b)
  !$acc update self(a, b)
end subroutine

! The extent is the dummy's value, and not that of the private `n`.
subroutine automatic(n)
  real :: work(n)
  !$acc serial
  do n = 1, 2
    work(n) = 0
  end do
  !$acc end serial
end subroutine

! The region reads the bounds again, since `now` may have another size.
subroutine swap(now, next)
  real, pointer :: now(:), next(:)
  !$acc data copy(now, next)
  now => next
  !$acc serial
  now(1) = 0
  !$acc end serial
  !$acc end data
end subroutine
