// Each clause and modifier of `data`.
void clauses(int n, float *p, float *q) {
  float a, b, c, d, e, f;
#pragma acc data copy(a) copyin(b) copyout(c) create(d) no_create(e) present(f) deviceptr(p) attach(q) \
    if(n) async(1) wait(2) default(present)
  a = 1;
}

void modifiers(float a, float b, float c, float d) {
#pragma acc data copy(always, capture: a) copyin(readonly, alwaysin: b) copyout(zero, alwaysout: c) create(zero: d)
  ;
#pragma acc data pcopy(alwaysin: a) present_or_copyin(always: b) pcopyout(always: c) pcreate(capture: d)
  ;
}

// Entry ops that copy come first, and exit ops that copy come last.
void same_data(float a) {
#pragma acc data copyout(a) copyin(a)
  ;
}

// `--canonicalize` must not see that the condition is false.
void never(float a) {
#pragma acc data copyout(a) if(0)
  ;
}

void no_clause(float a) {
#pragma acc data
  a = 1;
#pragma acc data default(none)
  a = 2;
}
