#if 1
/* never closed
#endif
