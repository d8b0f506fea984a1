#define A(x) x + 1
#define A(x) x /* the same */ + 1
#define A(x) x + 2
