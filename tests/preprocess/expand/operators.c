#define text(...) #__VA_ARGS__
#define expanded(...) text(__VA_ARGS__)
#define join(a, b) a ## b
#define three(a, b, c) [a ## b ## c]
#define one 1
text(  a  +/**/b  "q\n" '"' \n) text() text(one) expanded(one) text(<: %:%: %>)
join(one, 2) join(o, ne) join(+, =) join(L, 'x') join(1e, +) join(a b, c d) join(, )
three(1, 2, 3) three(, 2, 3) three(1, , 3) three(, , 3) three(, , )
#define hashes # ## #
expanded(a hashes b) expanded(x join(,) y) expanded(-one one-)
#define log(format, ...) print(format, ## __VA_ARGS__)
log(a) log(a, ) log(a, one, 2)
#define named(first, rest...) f(first, ##rest)
named(1) named(1, 2, 3)
#define only(...) f(0, ## __VA_ARGS__)
only() only(1)
#define nothing
#define optional(a, ...) f(a __VA_OPT__(, (__VA_ARGS__))) a ## __VA_OPT__(x y) #__VA_OPT__(a a)
optional(p) optional(p, nothing) optional(p, q, r)
