! The program comes before the module that it uses.
program solve
  use grids, only: grid, weights, relax
  implicit none
  type(grid) :: g
  real :: left(4), right
  common /edges/ left, right
  !$acc enter data copyin(g, g%cells(2:5), /edges/)
  !$acc serial present(g%cells)
  call relax(g%cells(2))
  !$acc end serial
  associate (w => weights(2))
    !$acc update self(w)
  end associate
end program

module grids
  use iso_fortran_env, only: wp => real64
  implicit none
  type grid
    integer :: count
    real(wp), allocatable :: cells(:)
  end type
  real(wp) :: weights(3)
  !$acc declare create(weights)
contains
  subroutine relax(cell)
    real(wp) :: cell
    !$acc routine seq
    cell = cell * weights(1)
  end subroutine
end module
