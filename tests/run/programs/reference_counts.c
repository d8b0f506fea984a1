#include "check.h"

static void set_on_device(int *x, int value) {
#pragma acc serial present(x[0:1])
  *x = value;
}

static void dynamic(void) {
  int x = 1;
#pragma acc enter data copyin(x)
#pragma acc enter data create(x)
  acc_copyin(&x, sizeof x);
  set_on_device(&x, 2);
#pragma acc exit data copyout(x)
#pragma acc exit data delete(x)
#pragma acc exit data delete(x) if(x == 0)
  CHECK(x == 1 && PRESENT(x));
  acc_copyout(&x, sizeof x);
  CHECK(x == 2 && !PRESENT(x));
#pragma acc exit data copyout(x)
#pragma acc enter data create(x) if(x == 0)
  CHECK(x == 2 && !PRESENT(x));
}

static void finalize(void) {
  int x = 1;
#pragma acc enter data copyin(x)
#pragma acc enter data copyin(x)
  set_on_device(&x, 2);
#pragma acc exit data copyout(x) finalize
  CHECK(x == 2 && !PRESENT(x));
#pragma acc data copy(x)
  {
#pragma acc enter data copyin(x)
    set_on_device(&x, 3);
#pragma acc exit data copyout(x) finalize
#pragma acc exit data delete(x)
    CHECK(x == 2 && PRESENT(x));
  }
  CHECK(x == 3 && !PRESENT(x));
}

static void dynamic_outlives_structured(void) {
  int x = 1;
#pragma acc data copy(x)
  {
#pragma acc enter data create(x)
    set_on_device(&x, 2);
  }
  CHECK(x == 1 && on_device(&x) == 2);
#pragma acc data present(x)
  {
#pragma acc exit data copyout(x)
    CHECK(x == 1 && PRESENT(x));
  }
  CHECK(x == 1 && !PRESENT(x));
}

static void no_create_holds_only_what_it_found(void) {
  int x = 1;
#pragma acc data no_create(x)
  acc_create(&x, sizeof x);
#pragma acc data no_create(x)
  {
    acc_delete(&x, sizeof x);
    CHECK(PRESENT(x));
  }
  CHECK(!PRESENT(x));
}

static void recurse(int *x, int depth) {
#pragma acc data copy(x[0:1])
  {
#pragma acc serial
    ++*x;
    if (depth) recurse(x, depth - 1);
    CHECK(*x == 0);
  }
}

struct vector { int n, *v; };

static int *pointer_on_device(struct vector *s) {
  int *value;
  acc_memcpy_from_device(&value, acc_deviceptr(&s->v), sizeof value);
  return value;
}

static void attachments(void) {
  int data[4] = {1, 2, 3, 4};
  struct vector s = {4, data};
#pragma acc enter data copyin(data, s)
  int *copy = acc_deviceptr(data);
  CHECK(pointer_on_device(&s) == data);
#pragma acc enter data attach(s.v)
#pragma acc enter data copyin(s.v[1:2])
  CHECK(pointer_on_device(&s) == copy);
  s.n = 3;
#pragma acc update device(s)
  CHECK(pointer_on_device(&s) == copy && on_device(&s.n) == 3);
  s.n = 0;
#pragma acc update self(s)
  CHECK(s.v == data && s.n == 3);
#pragma acc exit data delete(s.v[1:2])
  CHECK(pointer_on_device(&s) == copy);
#pragma acc exit data detach(s.v)
  CHECK(pointer_on_device(&s) == data);
  acc_attach((void **)&s.v);
  acc_attach((void **)&s.v);
#pragma acc exit data detach(s.v) finalize
#pragma acc data attach(s.v)
  CHECK(pointer_on_device(&s) == copy);
  CHECK(pointer_on_device(&s) == data);
  acc_attach((void **)&s.v);
#pragma acc exit data copyout(s) delete(data)
  CHECK(s.v == data && !PRESENT(s) && !PRESENT(data));
}

static int first(struct vector *s) { return s->v[1]; }

static void deep_copy(void) {
  int data[4] = {1, 2, 3, 4};
  struct vector s = {4, data}, *p = &s;
#pragma acc serial copyin(p->v[1:2]) copy(p[0:1])
  p->n = first(p), p->v[1] = 0;
  CHECK(s.n == 2 && s.v == data && data[1] == 2);
}

int main(void) {
  dynamic();
  finalize();
  dynamic_outlives_structured();
  no_create_holds_only_what_it_found();
  int x = 0;
  recurse(&x, 4);
  CHECK(x == 5 && !PRESENT(x));
  attachments();
  deep_copy();
}
