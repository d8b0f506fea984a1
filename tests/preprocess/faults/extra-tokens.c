#ifdef A B
#endif A
