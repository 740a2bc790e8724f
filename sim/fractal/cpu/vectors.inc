// What the vector loops share. It has no guard, because Highway compiles it once for each instruction set.

namespace hn = hwy::HWY_NAMESPACE;

template <class V>
HWY_INLINE V fused(V a, V b, V c) {
  return hn::MulAdd(a, b, c);
}

template <class V>
HWY_INLINE V negated(V v) {
  return hn::Neg(v);
}

template <class V>
HWY_INLINE V twice(V v) {
  return v + v;
}

#define PHASOR_ORBIT HWY_INLINE
#include "sim/fractal/orbit.inc"
#undef PHASOR_ORBIT
