! Which variables a region uses, and what each gets. The comments give what the report has to say.
module physics
  implicit none
  interface saturate
    module procedure saturate4
  endinterface
  type constants
    integer :: levels
    real, allocatable :: profile(:)
  endtype
  real :: scale
contains
  real function saturate4(x)
    !$acc routine seq
    real :: x
    saturate4 = x
  endfunction
endmodule

subroutine formulas(a, n, r2es)
  use physics
  use, intrinsic :: ieee_arithmetic
  implicit none
  integer :: n, i
  real :: a(n), r2es, p, vapour, twice, peak, max
  intrinsic :: min
  vapour(p) = r2es * exp(p)
  twice(p) = 2 * vapour(p)
  ! `r2es` and `scale`, but not `p` or any function.
  !$acc parallel loop copy(peak)
  do 10 i = 1, n
    if (.not. ieee_is_nan(a(i))) a(i) = saturate(twice(a(i))) * scale
    !$acc atomic
    peak = max(peak, a(i))
    !$acc atomic
10  peak = min(peak, 1.0)
end subroutine

subroutine indices(a, n)
  implicit none (external)
  real :: a(n)
  ! No index is a variable, and `work` is the block's own.
  !$acc serial default(none) copy(a, n)
  forall (k = 1:n) a(k) = 0
  forall (integer :: k = 1:n)
    a(k) = sum([(real(j), j = 1, k)])
  end forall
  block
    real :: work(n)
    work = a
  end block
  !$acc end serial
end subroutine

subroutine pointers(a, total, n)
  real, target :: a(:, :)
  real, allocatable :: total
  real, pointer :: column(:)
  ! `total` is no scalar to OpenACC. The pointer itself is private, and not its target.
  !$acc parallel loop private(column)
  do i = 1, n
    column => a(:, i)
    do j = 1, size(column)
      column(j) = total
    end do
  end do
  ! Here it keeps its target, so that is what each thread gets a copy of.
  !$acc parallel loop gang private(column)
  do i = 1, n
    !$acc loop vector private(column)
    do j = 1, size(column)
      column(j) = 0
    end do
  end do
end subroutine

subroutine names(model, grid, any)
  use physics
  type(constants) :: model
  real :: grid(8, 8), any(..)
  associate (levels => model%levels, profile => model%profile, row => grid(2, :))
    ! The three names, but neither `model` nor `grid`.
    !$acc parallel loop default(present)
    do i = 1, levels
      profile(i) = row(i)
    end do
  end associate
  select rank (any)
  rank (1)
    !$acc update self(any(1:2))
  rank (2)
    !$acc update self(any(1:2, 1))
  end select
end subroutine

module parent
  interface
    module subroutine refresh
    end subroutine
  end interface
end module
submodule (parent) child
  real :: hidden(10)
end submodule
submodule (parent:child) grandchild
contains
  module procedure refresh
    !$acc update self(hidden)
  end procedure
end submodule

! The second `helper` is a `gang` routine, and the others are not.
subroutine first
  !$acc parallel loop vector
  do i = 1, 2
    call helper
  end do
contains
  subroutine helper
    !$acc routine seq
  end subroutine
end subroutine
subroutine second
  !$acc parallel
  call helper
  !$acc end parallel
contains
  subroutine helper
    !$acc routine gang
  end subroutine
end subroutine
subroutine third
  !$acc parallel loop vector
  do i = 1, 2
    call helper
  end do
contains
  subroutine helper
    !$acc routine seq
  end subroutine
end subroutine

module resident
  real, allocatable :: field(:)
  !$acc declare create(field)
contains
  ! A `declare` holds for whatever is allocated later, in a routine and under `default(none)`.
  subroutine clear(i)
    !$acc routine seq
    field(i) = 0
  end subroutine
  subroutine fill(n)
    real, allocatable :: scratch(:)
    !$acc declare create(scratch)
    allocate (field(n), scratch(n))
    !$acc serial default(none)
    field = scratch
    !$acc end serial
  end subroutine
end module

subroutine callbacks(a, flux)
  integer, parameter :: wp = merge(8, 4, ishft(1, 3) > abs(-7))
  real(wp) :: a(2)
  real, external :: flux
  character(8) :: label, word
  !$acc routine(flux) seq
  ! `a` has 16 bytes, `flux` is an address, `label` is a function and `word` a variable.
  !$acc serial
  a(1) = flux(a(2)) + len(label(1)) + len(word(1:2))
  !$acc end serial
end subroutine
