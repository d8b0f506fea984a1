subroutine loops(a, n, step)
  implicit none
  integer :: n, step, i, j
  real :: a(9, 9)
  !$acc parallel copy(a)
  !$acc loop gang collapse(2)
  do j = 1, n
    do i = 1, n
      a(i, j) = 0
    end do
  end do
  !$acc loop vector
  rows: do i = n, 1, step
    if (a(i, 1) < 0) cycle rows
    do j = 1, 2
      a(i, j) = 1
    end do
  end do rows
  !$acc end parallel
  !$acc kernels loop
  do concurrent (i = 1:9, j = 1:9, i /= j)
    a(i, j) = 2
  end do
  !$acc serial loop seq
  do while (a(1, 1) < 3)
    a(1, 1) = a(1, 1) + 1
  end do
end subroutine

! In a compute construct, `do concurrent` is a loop construct of all its indices.
subroutine implied(a, total)
  implicit none
  real :: a(9, 9), total, half
  !$acc parallel
  do concurrent (integer :: i = 1:9, j = 1:9) local(half) reduce(+:total)
    half = a(i, j) / 2
    total = total + half
  end do
  !$acc end parallel
end subroutine
