integer, parameter :: cells = 2**6
