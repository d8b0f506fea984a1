! Bounds are zero-based and innermost first, whatever the array's own lower bounds are.
subroutine constant_bounds()
  implicit none
  real :: edge(-3:6), plate(0:7, 2:5)
  ! Lower bound 2, and extent 4.
  !$acc update device(edge(-1:2))
  !$acc update self(plate(:, 3:4), edge(5))
end subroutine

subroutine explicit_shape(a, lo, hi)
  implicit none
  integer, intent(in) :: lo, hi
  real(8) :: a(lo:hi)
  !$acc enter data copyin(a(lo + 1:))
end subroutine

subroutine assumed_shape(b)
  implicit none
  real :: b(:, :)
  !$acc exit data copyout(b) finalize
end subroutine
