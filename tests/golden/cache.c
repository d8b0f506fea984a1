// The rest of the scope uses the result of `acc.cache`.
void smooth(float *out, float *in) {
  float weights[3];
#pragma acc parallel loop
  for (int i = 1; i < 8; i++) {
#pragma acc cache(readonly: in[i - 1:3])
#pragma acc cache(weights[0:3], out[i])
    out[i] = weights[0] * in[i - 1];
  }
}
