#define 1
#ifdef
#endif
#line x
#if defined(
#endif
_Pragma(acc)
#pragma push_macro(N)
#include stdio.h
