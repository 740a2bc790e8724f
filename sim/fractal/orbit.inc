// The iteration, for a number or a vector of them. It has no guard, because Highway compiles it once for each
// instruction set.

// z ← z² + c
template <class T>
PHASOR_ORBIT void square_and_add(T& x, T& y, T cx, T cy) {
  const T real = fused(x, x, fused(negated(y), y, cx));
  y = fused(x + x, y, cy);
  x = real;
}

template <class T>
PHASOR_ORBIT T size_squared(T x, T y) {
  return fused(x, x, y * y);
}
