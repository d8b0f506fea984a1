/* Spreads the heat in `old` into `next`. Both are on the device. */
void diffuse(const double old[CELLS], double next[CELLS]);
