#define N 4
#define acc never
#define SECTION(a) a[0:N]
#pragma acc parallel num_gangs(N) \
    copy(SECTION(x)) // a comment
#pragma pack(N)
#define DO(text) _Pragma(#text)
before DO(acc loop vector(N)) between _Pragma("acc routine bind(\"f\")") after
#define TWICE(body) body body
TWICE(a;
#pragma acc wait(1, N)
b; _Pragma("acc wait"))
#pragma acc update SECTION
(not_an_argument)
#pragma push_macro("N")
#undef N
N
#pragma pop_macro("N")
N
