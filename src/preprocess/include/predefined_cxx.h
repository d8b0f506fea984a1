/* The predefined macros of C++. */
#define __GNUG__ __GNUC__
#define __EXCEPTIONS 1
#define __cpp_exceptions 199711L
#define __has_cpp_attribute(name) 0
