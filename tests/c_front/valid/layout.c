#include "check.h"

struct padded { char c; double d; short s; };
LAYOUT(struct padded, 24, 8);
struct empty {};
LAYOUT(struct empty, 0, 1);
struct flexible { char c; int rest[]; };
LAYOUT(struct flexible, 4, 4);
struct anonymous { char c; union { struct { short a, b; }; long l; }; int z[2][3]; };
OFFSET(struct anonymous, b, 10);
OFFSET(struct anonymous, z[1][2], 36);

struct straddling { char c; int a : 20, b : 5; short d : 12; char e; };
OFFSET(struct straddling, e, 8);
struct __attribute__((packed)) tight { char c; int a : 20, b : 5; long l; };
LAYOUT(struct tight, 13, 1);
struct unnamed { char c; int : 0; char d; };
OFFSET(struct unnamed, d, 4);
struct member_aligned { char c; _Alignas(32) char d; int i __attribute__((packed)); };
OFFSET(struct member_aligned, i, 33);
LAYOUT(struct member_aligned, 64, 32);

#pragma pack(push, 2)
struct limited { char c; long l; int a : 20, b : 20; };
#pragma pack(pop)
LAYOUT(struct limited, 16, 2);
struct restored { char c; long l; };
LAYOUT(struct restored, 16, 8);

typedef long loose __attribute__((aligned(2)));
struct with_loose { char c; loose l; };
LAYOUT(struct with_loose, 10, 2);
typedef unsigned word __attribute__((mode(DI)));
TYPE(word, unsigned long);
typedef float four __attribute__((vector_size(16)));
LAYOUT(four, 16, 16);
enum __attribute__((packed)) small { BYTE = 255 };
LAYOUT(enum small, 1, 1);
enum large { LOW = -1, HIGH = 0x80000000 };
LAYOUT(enum large, 8, 8);
TYPE(LOW, int);
LAYOUT(long double _Complex, 32, 16);
LAYOUT(_Complex _Float32, 8, 4);
LAYOUT(_Atomic float _Complex, 8, 8);
LAYOUT(unsigned __int128, 16, 16);

#ifdef __aarch64__
LAYOUT(struct unnamed, 8, 4);
LAYOUT(__builtin_va_list, 32, 8);
HOLDS('\xff' == 255 && L'\xffffffff' > 0);
HOLDS(1 + 0x1p-100L > 1);
#else
LAYOUT(struct unnamed, 5, 1);
LAYOUT(__builtin_va_list, 24, 8);
HOLDS('\xff' == -1 && L'\xffffffff' < 0);
HOLDS(1 + 0x1p-100L == 1 && 1 + 0x1p-63L > 1);
#endif
