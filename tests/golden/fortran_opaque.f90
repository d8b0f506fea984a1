! Nothing is known of what a missing module declares, and nothing is guessed.
subroutine lost(n)
  use absent
  implicit none
  integer :: n, i
  real(wp) :: total, last
  !$acc parallel loop copyin(field(1:n)) reduction(+:total) async(queue)
  do i = 1, n
    total = total + field(i)
  end do
  !$acc atomic capture
  total = total + 1
  last = total
  !$acc end atomic
  !$acc atomic write
  total = last
end subroutine
