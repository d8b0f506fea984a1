int declared, hidden, deep, host_only;
static const int fixed = 2;
#pragma acc declare create(declared)

#pragma acc routine seq
int globals(void) { return declared + fixed + hidden + hidden; } // A0604

static int leaf(void) {
  static int calls; // A0603
  return deep + calls; // A0604
}
static int middle(int n) { return n ? middle(n - 1) : leaf(); }
static int on_host(void) { return host_only; }

#pragma acc routine seq bind("device_version")
int replaced(void) { return host_only; }

void implied(int n) {
  on_host();
  #pragma acc serial
  n = middle(n) + replaced();
}

#pragma acc routine vector bind(globals)
int twice(void);
#pragma acc routine(twice) vector
#pragma acc routine(twice) vector device_type(nvidia) worker // A0601
#pragma acc routine(twice) vector bind("globals") // A0601
#pragma acc routine device_type(nvidia) vector device_type(radeon) bind("other") // A0205
int partly(void);

int used(void);
int user(void) { return used(); }
#pragma acc routine(used) seq // A0602
#pragma acc routine(early) seq // A0602
int early(void);

#pragma acc routine seq nohost
void device_only(void);
#pragma acc routine seq nohost
void also_device_only(void) { device_only(); }
static void helper(void) { device_only(); }
#pragma acc routine seq
void on_both(void) { device_only(); } // A0605
void plain(void) { also_device_only(); } // A0605
void region(void) {
  #pragma acc serial
  helper();
}

#pragma acc routine seq
void directives(void) {
  #pragma acc set device_num(0) // A0607
  #pragma acc update self(declared) // A0708
}

static void called_on_device(int n) {
  #pragma acc loop
  for (int i = 0; i < n; i++);
  #pragma acc loop vector // A0707
  for (int i = 0; i < n; i++);
}
void caller(int n) {
  #pragma acc parallel
  called_on_device(n);
}

#pragma acc declare copyin(declared) // A0315
void scopes(int n) {
  int local;
  #pragma acc declare copy(n, local) copyin(local) // A0315
  {
    int inner;
    extern int elsewhere;
    #pragma acc declare create(inner, host_only) link(elsewhere) // A0509
  }
}

int redeclared, also_redeclared;
void redeclarations(void) {
  extern int redeclared, also_redeclared;
  #pragma acc declare create(redeclared)
  #pragma acc declare copy(also_redeclared) // A0505
}

#pragma acc routine seq
int first(void), variable, second(void); // A0608
#pragma acc routine seq
int outer(int callback(void)) { int inner(void); return 0; }
int next(void);

static void implied_seq(void) { twice(); } // A0406
void through_implied(void) {
  #pragma acc parallel
  implied_seq();
}
