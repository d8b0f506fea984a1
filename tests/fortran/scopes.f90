module shapes
  use, intrinsic :: iso_c_binding, only: c_double, c_ptr
  implicit none
  private
  public :: point, cloud, origin
  integer, parameter :: dims = 3, wide = kind(1.0d0)
  type point
    real(c_double) :: x(dims)
  end type
  type, extends(point) :: cloud
    integer(2) :: count = 0
    type(point), pointer :: members(:) => null()
  contains
    procedure :: shift
  end type
  type(point), save :: origin
contains
  subroutine shift(self, by)
    class(cloud), intent(inout) :: self
    real(wide), value :: by
    integer :: i
    !$acc parallel loop present(self%members)
    do i = 1, self%count
      self%members(i)%x = self%members(i)%x + by
    end do
  end subroutine
end module

function norm(k) result(length)
  use shapes
  implicit double precision (a-h, l)
  parameter (m = 4)
  dimension work(m, -1:1)
  integer*8 big
  character*5 word
  complex(8) z
  common // blank(2)
  enum, bind(c)
    enumerator :: red = 2, green
  end enum
  type(cloud) :: c
  !$acc kernels copy(work(:, 0:), origin, c, word) num_gangs(green)
  length = work(k, 0) + big + blank(1) + abs(z)
  !$acc end kernels
  block
    integer :: work(2)
    !$acc serial
    work = k
    call inner
    !$acc end serial
  end block
contains
  subroutine inner
    !$acc routine seq
    k = 1
  end subroutine
end function
