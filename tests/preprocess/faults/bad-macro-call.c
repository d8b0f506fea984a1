#define F(a, b) a
F(1) F(1, 2, 3)
#pragma acc wait(F(1,
F(1,
