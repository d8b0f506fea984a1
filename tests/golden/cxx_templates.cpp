// A template is lowered once, with its parameters opaque. An instance's members have known types.
template <class T, int Rank = 1> struct View {
  T *data;
  long extent[Rank];
};

template <int A, int B> int pick(int);

template <class T, int Lanes>
  requires (Lanes > 0)
auto scale(View<T> view, T factor, T &total) -> void {
  #pragma acc parallel loop vector_length(Lanes) copy(view.data[0:view.extent[0]], total)
  for (long i = 0; i < view.extent[0]; i++) {
    view.data[i] *= factor;
    #pragma acc atomic
    total += view.data[i];
  }
}

void send(View<float, 2> &view, int x) {
  #pragma acc update device(view.data[0:1'000], view.extent) async(pick<1, 2>(x))
}
