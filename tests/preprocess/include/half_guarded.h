#ifndef HALF
#define HALF
#endif
outside_the_guard
