/* The predefined macros of C++, and its other spellings of operators, which `#if` takes too. */
#define __GNUG__ __GNUC__
#define __EXCEPTIONS 1
#define __cpp_exceptions 199711L
#define __has_cpp_attribute(name) 0

#define and &&
#define and_eq &=
#define bitand &
#define bitor |
#define compl ~
#define not !
#define not_eq !=
#define or ||
#define or_eq |=
#define xor ^
#define xor_eq ^=
