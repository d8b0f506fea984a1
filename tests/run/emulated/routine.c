int count;
#pragma acc declare create(count)

#pragma acc routine seq bind("fast")
int slow(int);

#pragma acc routine seq
void tick(void) {
#pragma acc atomic
  count += slow(1);
}
