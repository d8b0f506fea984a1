#define HOLDS(...) _Static_assert(__VA_ARGS__, #__VA_ARGS__)
#define TYPE(value, type) HOLDS(__builtin_types_compatible_p(__typeof__(value), type))
#define LAYOUT(type, size, alignment) HOLDS(sizeof(type) == size && _Alignof(type) == alignment)
#define OFFSET(type, member, offset) HOLDS(__builtin_offsetof(type, member) == offset)
