const int size = 4;
int table[size];
scaled(x) float x; {
  char *text = malloc(x);
  long address = text;
  int *writable = &size;
  return;
}
