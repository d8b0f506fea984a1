interface
  subroutine relax
  contains
    module procedure relax
      !$acc update self(u)
    end procedure
  end subroutine
end interface
contains
  module procedure relax
  contains
    module procedure relax
      !$acc update self(u)
    end procedure
  end procedure
end
