subroutine atomics(bins, k, x, seen)
  implicit none
  integer :: bins(0:9), k, old
  real(8) :: x
  logical :: seen
  !$acc atomic
  bins(k) = bins(k) + 1
  !$acc atomic update
  x = max(x, 2.0d0)
  !$acc atomic write
  seen = .true.
  !$acc atomic read
  old = bins(0)
  !$acc end atomic
  !$acc atomic capture
  old = k
  k = 10 - k
  !$acc end atomic
end subroutine
