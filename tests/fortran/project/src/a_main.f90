program main
  use solver, only: relax, field => u
  implicit none
  !$acc data copy(field)
  call relax()
  !$acc end data
end program
