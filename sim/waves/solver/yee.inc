// The Yee update, for a number or a vector of them. It has no guard, because Highway compiles it once for each
// instruction set. One step is:
//   x_face(i, j) ← next(x_face, centre(i+1, j) − centre(i, j))
//   y_face(i, j) ← next(y_face, centre(i, j+1) − centre(i, j))
//   centre(i, j) ← next(centre, (x_face(i, j) − x_face(i−1, j)) + (y_face(i, j) − y_face(i, j−1)))

template <class T>
PHASOR_YEE T next_lossless(T field, T difference, T gain) {
  return fused(gain, difference, field);
}

template <class T>
PHASOR_YEE T next(T field, T difference, T gain, T keep) {
  return next_lossless(keep * field, difference, gain);
}

// Near an edge each difference passes through this: the CPML's recursive convolution, or a wall's mirror image.
template <class T>
PHASOR_YEE T stretched(T difference, T& memory, T scale, T decay, T inflow) {
  memory = fused(decay, memory, inflow * difference);
  return fused(scale, difference, memory);
}

// Where ε is a tensor, a face is also driven by the slope along it, at the centre on each side. With no coupling this
// is +0, and taking that away changes no bit.
template <class T>
PHASOR_YEE T slope_along(T coupling, T behind, T ahead) {
  return fused(coupling, behind - ahead, filled(coupling, 0));
}

template <class T>
PHASOR_YEE T with_coupling(T face, T slope_before, T slope_after) {
  return face - (slope_before + slope_after);
}
