subroutine reductions(x)
  implicit none
  real :: x(8), top, bottom
  integer :: i, mask
  logical :: same, odd
  complex :: total
  ! `top` starts at the most negative real, which is not the smallest positive one.
  !$acc parallel loop reduction(max:top) reduction(min:bottom) reduction(iand:mask) &
  !$acc&  reduction(.eqv.:same) reduction(.neqv.:odd) reduction(+:total)
  do i = 1, 8
    top = max(top, x(i))
  end do
end subroutine
