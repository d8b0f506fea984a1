subroutine faults(a, b, n, name)
  implicit none
  integer :: n, i, j
  real :: a(0:9), b(n, *), total
  character(8) :: name
  logical :: done
  !$acc update self(a(0:10))
  !$acc enter data copyin(a(1:9:2))
  !$acc update self(b)
  !$acc update self(b(1:n))
  !$acc update self(a(total))
  !$acc update self(totl)
  !$acc serial reduction(.and.:total) reduction(+:done) reduction(max:name)
  !$acc end serial
  !$acc parallel default(none) copy(a)
  a(1) = total
  return
  !$acc end parallel
  !$acc parallel loop collapse(2)
  do i = 1, 9
    total = total + a(i)
  end do
  !$acc parallel loop
  do i = 1, 9
    total = total + a(i)
  end do
  !$acc atomic
  total = a(1)
  !$acc loop
  total = 0
  ! $acc wait
  !acc kernels
  !$accupdate self(a)
  !!$acc wait
  ! accelerate this loop
  !$acc data copy(a)
end subroutine

subroutine places(a, n)
  real :: a(8)
  type cell
    !$acc update self(a)
    real :: x
  end type
  interface
    !$acc update self(a)
  end interface
  type(cell) :: c
  real :: automatic(n)
  integer, parameter :: limit = 4
  !$acc update self(a(::0))
  !$acc update self(c%y, n%x)
  !$acc serial reduction(+:limit)
  !$acc end serial
  !$acc enter data attach(automatic)
contains
  !$acc update self(a)
end subroutine
