import subprocess

import pytest

from accir import ir


@pytest.fixture
def context():
    with ir.Context() as context:
        yield context


@pytest.fixture
def mlir_opt():
    """What mlir-opt prints for IR that it must accept."""
    return lambda text: subprocess.check_output(["mlir-opt-22"], input=text, text=True)


@pytest.fixture
def saxpy():
    return """
void saxpy(int n, float a, const float *x, float *y) {
#pragma acc parallel loop gang vector copyin(x[0:n]) copy(y[0:n])
  for (int i = 0; i < n; i++)
    y[i] += a * x[i];
}
"""
