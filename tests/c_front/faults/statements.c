void run(int n) {
  break;
  goto inside;
  goto nowhere;
  {
    int row[n];
  inside:
    switch (n) {
    case 1 ... 5:
    case 3:
      continue;
    }
  }
}
