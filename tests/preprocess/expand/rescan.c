#define self self + 1
#define ping pong
#define pong ping
self ping pong
#define twice(v) v * again
#define again(v) twice(v)
twice(2)(9)
#define id(v) v
id(id)(1) id(id(self)) id
(across) id
#define open id(
open 5)
#define w 7
#define scale(v) scale(w * (v))
#define alias scale
#define cell cell[1]
scale(scale(cell)) - id(id(alias)(3) + id)(4)
#define nothing
#define later(m) m nothing
later(id)(1) id(later(id)(2))
#define none() gone
none() none( ) none
id(
#undef w
#define w 8
#if w == 8
w
#endif
)
