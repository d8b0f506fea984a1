int missing(int n) {
  n = 1
  n = (n + ;
  for (int i = 0; i < ; i++) { n++; }
  if (n +) { n--; } else { n++; }
  return n +
#pragma acc wait
    1;
}
int literals[] = {09, 1.5x, '', 99999999999999999999, '\q'};
#pragma pack(3)
long long long three;
char huge[1L << 62];
int _Complex gaussian;
int unfinished(void) { {
