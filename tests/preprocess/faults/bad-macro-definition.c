#define A(x, x)
#define B(x y)
#define C(x) #y
#define D ## x
#define E x ##
#define F(...) __VA_OPT__(x
