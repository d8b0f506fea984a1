C     Each sentinel, a comment between continuations, and a shared label.
      SUBROUTINE SWEEP(A, N)
      DIMENSION A(10, 10)
C$ACC DATA
*     The clause is on the next line.
*$ACC+ COPY(A)
!$ACC PARALLEL LOOP COLLAPSE(2)                                         SWEEP010
      DO 10 J = 1, N
      DO 10 I = 1, N
         A(I, J) = A(I, J)
     &             + 1
   10 CONTINUE
c$acc end data
      END
