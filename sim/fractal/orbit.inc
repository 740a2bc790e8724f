// The iteration, for a number or a vector of them. It has no guard, because Highway compiles it once for each
// instruction set.

// z ← z² + c
template <class T>
PHASOR_ORBIT void square_and_add(T& x, T& y, T cx, T cy) {
  const T real = fused(x, x, fused(negated(y), y, cx));
  y = fused(x + x, y, cy);
  x = real;
}

// δ ← (2Z + δ)δ + δc
template <class T>
PHASOR_ORBIT void perturb(T& x, T& y, T reference_x, T reference_y, T cx, T cy) {
  const T factor_x = twice(reference_x) + x;
  const T factor_y = twice(reference_y) + y;
  const T real = fused(factor_x, x, fused(negated(factor_y), y, cx));
  y = fused(factor_x, y, fused(factor_y, x, cy));
  x = real;
}

template <class T>
PHASOR_ORBIT T size_squared(T x, T y) {
  return fused(x, x, y * y);
}
