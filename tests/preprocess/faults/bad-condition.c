#define ZERO 0
#if
#elif 1 / ZERO
#elif 1.5
#elif (1
#elif A = 1
#elif VERSION(1, 2)
#endif
