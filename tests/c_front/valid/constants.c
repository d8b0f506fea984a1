#include "check.h"

TYPE(2147483648, long);
TYPE(0x80000000, unsigned);
TYPE(1ull, unsigned long long);
TYPE(1.f, float);
TYPE(2.0if, float _Complex);
HOLDS(010 == 8 && 0b101 == 5 && 0x1.8p1 == 3 && 'ab' == 0x6162 && '\101' == 'A');
HOLDS(sizeof "é" == 3 && sizeof u"\U0001F600" == 6 && sizeof("a" L"é") == 12);
HOLDS(-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && -1 > 0u && -1L < 0u);
HOLDS((unsigned char)300 == 44 && (_Bool)0.5 == 1 && (int)-2.9 == -2 && (long)-1u == 4294967295);
HOLDS((unsigned __int128)-1 >> 127 == 1 && ((__int128)1 << 100) / ((__int128)1 << 98) == 4);
HOLDS((__int128)-1 < 0 && (__int128)-1ul > 0);
HOLDS(0.1f != 0.1 && (float)0.1 == 0.1f && 16777217.f == 16777216);
HOLDS((1 + 2.0i) * (3 - 1.0i) == 5 + 5.0i && __imag__((5 + 5.0i) / (3 - 1.0i)) == 2);
HOLDS((0 && 1 / 0) == 0 && (0 ?: 4) == 4 && (1 ? -1 : 0u) > 0);
HOLDS(__builtin_clz(1) == 31 && __builtin_ctzl(8) == 3 && __builtin_popcountll(-1) == 64);
HOLDS(__builtin_ffs(12) == 3 && __builtin_parity(7) == 1 && __builtin_bswap16(0x12f4) == 0xf412);
HOLDS(__builtin_isnan(__builtin_nan("")) && __builtin_isinf_sign(-__builtin_inff()) == -1);
HOLDS(__builtin_fpclassify(0, 1, 2, 3, 4, 1e-310) == 3 && __builtin_signbit(-0.0));
HOLDS(_Generic("", char *: 1, default: 0) && __builtin_choose_expr(0, 1.0, 2) == 2);

struct pair { int a; double b[4]; } pair;
HOLDS((unsigned long)&((struct pair *)0)->b[2] == 24);
HOLDS(&pair.b[3] - pair.b == 3);
double *inside = &pair.b[1] + 1;
const char *tail = "text" + 2, **literal = (const char *[]){"a", "b"};
long address = (long)&pair + 4;
const int limit = 4;
int twice = limit * 2;
