#define ALL(array) array(1:cells)
module solver
  use kinds
  implicit none
  include 'size.inc'
  real(wp) :: u(cells)
  interface
    module subroutine relax()
    end subroutine
  end interface
end module

submodule (solver) solver_device
contains
  module procedure relax
    integer :: i
#ifdef _OPENACC
    !$ACC Parallel Loop Present(ALL(u)) &
    ! Between the lines.
    !$acc & Vector_Length(LANES)
#endif
    do i = 1, cells
      u(i) = u(i) / 2
    end do
  end procedure
end submodule
