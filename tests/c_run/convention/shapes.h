/* Types that between them take every path through both calling conventions.
   Each is SHAPE(name, type, first scalar, last scalar), with the scalars named from a `v`. */
#include <stdarg.h>

#define SHAPES \
  SHAPE(flag, _Bool, v, v) \
  SHAPE(tiny, signed char, v, v) \
  SHAPE(half, unsigned short, v, v) \
  SHAPE(wide, __int128, v, v) \
  SHAPE(extended, long double, v, v) \
  SHAPE(complex_float, _Complex float, __real__ v, __imag__ v) \
  SHAPE(complex_double, _Complex double, __real__ v, __imag__ v) \
  SHAPE(complex_extended, _Complex long double, __real__ v, __imag__ v) \
  SHAPE(byte, struct { char a; }, v.a, v.a) \
  SHAPE(three_bytes, struct { char a[3]; }, v.a[0], v.a[2]) \
  SHAPE(eleven_bytes, struct { char a[11]; }, v.a[0], v.a[10]) \
  SHAPE(three_ints, struct { int a[3]; }, v.a[0], v.a[2]) \
  SHAPE(two_longs, struct { long a; long b; }, v.a, v.b) \
  SHAPE(one_float, struct { float a; }, v.a, v.a) \
  SHAPE(three_floats, struct { float a; struct { float b[2]; }; }, v.a, v.b[1]) \
  SHAPE(four_doubles, struct { double a[2]; _Complex double b; }, v.a[0], __imag__ v.b) \
  SHAPE(five_floats, struct { float a[5]; }, v.a[0], v.a[4]) \
  SHAPE(int_float, struct { int a; float b; }, v.a, v.b) \
  SHAPE(int_double, struct { int a; double b; }, v.a, v.b) \
  SHAPE(double_char, struct { double a; char b; }, v.a, v.b) \
  SHAPE(float_double, struct { float a; double b; }, v.a, v.b) \
  SHAPE(one_extended, struct { long double a; }, v.a, v.a) \
  SHAPE(one_wide, struct { __int128 a; }, v.a, v.a) \
  SHAPE(float_union, union { float a[2]; float b; }, v.b, v.a[1]) \
  SHAPE(mixed_union, union { double a[2]; int b; }, v.b, v.a[1]) \
  SHAPE(extended_union, union { long double a; int b; }, v.a, v.a) \
  SHAPE(bit_fields, struct { int a : 5; long b : 50; float c; }, v.a, v.c) \
  SHAPE(packed, struct __attribute__((packed)) { char a; int b; }, v.a, v.b) \
  SHAPE(padded, struct __attribute__((aligned(16))) { long a; }, v.a, v.a) \
  SHAPE(aligned_doubles, struct { _Alignas(16) double a; double b; }, v.a, v.b) \
  SHAPE(large, struct { long a[9]; }, v.a[0], v.a[8]) \
  SHAPE(large_aligned, struct { _Alignas(32) long a[4]; }, v.a[0], v.a[3])

/* `crowded` leaves too few registers for some of its arguments. */
#define SHAPE(name, type, first, last) \
  typedef type name; \
  name echo_##name(name); \
  name crowded_##name(int, int, int, double, double, double, double, double, name, name, int, name, \
                      double, name, name, long); \
  long variadic_##name(int, ...);
SHAPES
#undef SHAPE
