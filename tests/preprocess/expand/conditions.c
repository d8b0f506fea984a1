#define yes
#define both defined yes && defined(yes)
#if both && !defined no && unknown == 0
defined
#endif
#if -1 < 0 && -1 > 0u && (1 ? -1 : 0u) > 0 && 0xffffffffffffffff > 0 && -8 >> 1 == -4
signs
#endif
#if 2 + 3 * 4 == 14 && 7 / -2 == -3 && (1 | 6 ^ 3 & 2) == 5 && 010 + 0b11 + 0x10ULL == 27 && ~0 == -1
arithmetic
#endif
#if 'a' == 97 && '\n' == 10 && '\x41' == '\101' && L'é' == 0xe9
characters
#endif
#if 0 && 1 / 0 || (1 ? 1 : 1 % 0)
short_circuit
#endif
#if 0
don't "/*"
#bogus
#if 1 / 0
#else
#endif
/*
#endif */ continued \
#endif
#elifdef no
#elifndef no
chosen
#elif 1 / 0
#else
#endif
#if __has_include(<stddef.h>) && !__has_include("absent.h") && __has_attribute(__packed__)
#if __has_builtin(__builtin_expect) && !__has_builtin(bogus) && defined __has_include
queries
#endif
#endif
