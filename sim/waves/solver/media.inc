// What a material does beyond the Yee update, for a number or a vector of them. Like yee.inc, it has no guard.
// `before` is the field before this step, and `state` has get(slot) and set(slot, value).

// A pole's J and P are kept without the share of the newest field, which is added here a step later. So a source may
// still add to that field. Returns the current that the pole would carry by itself.
template <class T, class State>
PHASOR_YEE T advance_pole(PoleStep pole, T before, const State& state, int slot, bool is_bound) {
  const T half_drive = filled(before, pole.drive / 2);
  const T current = fused(filled(before, pole.drive), before, state.get(slot));
  T coasting = filled(before, pole.inertia) * current;
  T polarization = before;
  if (is_bound) {
    polarization = fused(half_drive, before, state.get(slot + 1));
    coasting = fused(filled(before, -pole.spring), polarization, coasting);
  }
  const T mean = fused(half_drive, before, coasting);
  state.set(slot, (mean + mean) - current);
  if (is_bound) state.set(slot + 1, polarization + mean);
  return coasting;
}

// Each pole has two slots. If `slots` is odd, the last is a Drude term, which needs no P.
template <class T, class State>
PHASOR_YEE T with_poles(const PoleStep* poles, int slots, float response, T before, T field, const State& state) {
  for (int slot = 0; slot < slots; slot += 2)
    field =
        fused(filled(field, -response), advance_pole(poles[slot / 2], before, state, slot, slot + 1 < slots), field);
  return field;
}

// A pole of negative strength, whose drive falls as the mean square of the field rises.
template <class T, class State>
PHASOR_YEE T with_gain(const ActiveStep& active, T before, T field, T square, const State& state, int slot) {
  const T level = fused(filled(field, active.relaxation), square + square - state.get(slot + 2), state.get(slot + 2));
  const T pull = (before + field) * inverse(fused(filled(field, active.saturation), level, filled(field, 1)));
  const T mean = filled(field, active.line.inertia) * state.get(slot) -
                 filled(field, active.line.spring) * state.get(slot + 1) + filled(field, active.line.drive / 2) * pull;
  state.set(slot, (mean + mean) - state.get(slot));
  state.set(slot + 1, state.get(slot + 1) + mean);
  state.set(slot + 2, level);
  return field - mean;
}

// Solves f·(linear + quadratic·f + cubic·f²) = flux by Newton's method.
template <class T>
PHASOR_YEE T field_of_flux(const ActiveStep& active, T linear, T flux) {
  T field = flux * inverse(linear);
  for (int round = 0; round < 3 && (active.quadratic != 0 || active.cubic != 0); ++round) {
    const T second = filled(flux, active.quadratic) * field;
    const T third = filled(flux, active.cubic) * field * field;
    const T factor = linear + second + third;
    const T slope = larger(factor + second + third + third, filled(flux, 0.1F) * linear);
    field = field - (field * factor - flux) * inverse(slope);
  }
  return field;
}

// `across` is the sum of the two slopes along a face, from which it follows the other part of E. What the nonlinear and
// the modulated part of D amount to is kept as the rest of the flux, so D is conserved however roughly f is found.
template <class T, class State>
PHASOR_YEE T with_activity(const ActiveStep& active, const float* drive, T before, T field, T across,
                           const State& state, int first) {
  T other = filled(field, 0);
  if (active.across != 0) {
    other = fused(filled(field, active.across), across, state.get(first + 1));
    state.set(first + 1, other);
  }
  if (active.line.drive != 0)
    field = with_gain(active, before, field, before * before + other * other, state, first + 2);
  const float linear = 1 + (active.modulation != 0 ? active.modulation * drive[active.channel] : 0);
  const T flux = field + state.get(first);
  field = field_of_flux(active, fused(filled(field, active.cubic), other * other, filled(field, linear)), flux);
  state.set(first, flux - field);
  return field;
}

// All of it. `across()` is called only if it is needed.
template <class T, class Across, class State>
PHASOR_YEE T with_recipe(const RecipeStep& recipe, const PoleStep* poles, const float* drive, T before, T field,
                         const Across& across, const State& state) {
  field = with_poles(poles + recipe.first_pole, recipe.pole_slots, recipe.response, before, field, state);
  if (recipe.active.slots == 0) return field;
  return with_activity(recipe.active, drive, before, field, recipe.active.across != 0 ? across() : field, state,
                       recipe.pole_slots);
}
