#pragma once

#include "sim/waves/monitors/averages.h"
#include "sim/waves/solver/textbook.h"

// What monitors run on the processor, through for_each().
namespace phasor::waves {

// A Fourier sum. It is in double precision, since it may run for millions of steps, and a weak loss is the small
// difference of two large ones.
struct Sum {
  double real = 0;
  double imaginary = 0;
};

// Adds one batch's record to the Fourier sums, in step order so that grouping cannot change a bit.
struct AddHarmonics {
  static constexpr int kWidth = 512;

  struct Weight {
    Sum factor;
    bool closes = false;  // a window ends with this sample
  };

  const float* record = nullptr;
  const int* taps = nullptr;
  int pitch = 0;  // from one tap's samples to the next's
  int count = 0;  // taps × frequencies
  int frequencies = 0;
  const Weight* weights = nullptr;  // for each sample, a frequency at a time
  int first_step = 0;
  int stride = 0;
  int samples = 0;
  Sum* sums = nullptr;
  Sum* windows = nullptr;  // the last whole window's sums, and then those of the one before

  PHASOR_HD void operator()(int column, int row) const {
    const int at = row * kWidth + column;
    if (at >= count) return;
    const float* values = record + taps[at / frequencies] * pitch + first_step;
    const Weight* weight = weights + at % frequencies;
    Sum sum = sums[at];
    for (int sample = 0; sample < samples; ++sample, weight += frequencies) {
      const double value = values[sample * stride];
      sum = {sum.real + value * weight->factor.real, sum.imaginary + value * weight->factor.imaginary};
      if (!weight->closes) continue;
      windows[count + at] = windows[at];
      windows[at] = sum;
      sum = {};
    }
    sums[at] = sum;
  }
};

// Copies one batch's samples into a ring of the last `length` for each tap.
struct KeepSamples {
  const float* record = nullptr;
  const int* taps = nullptr;
  int first_step = 0;
  int stride = 0;
  int first_slot = 0;
  int length = 0;
  float* rings = nullptr;

  PHASOR_HD void operator()(int sample, int tap) const {
    rings[static_cast<std::size_t>(tap) * length + (first_slot + sample) % length] =
        record[taps[tap] * kBatchSteps + first_step + sample * stride];
  }
};

// The difference of centres that a face's next update will see, outside the absorbing layers.
PHASOR_HD float centre_difference(const Pass& pass, Component face, int x, int y) {
  return field_or_zero(pass, kCentre, x + (face == kXFace ? 1 : 0), y + (face == kYFace ? 1 : 0)) -
         pass.in.field[kCentre][pass.offset(x, y)];
}

PHASOR_HD float face_gain(const Pass& pass, Component face, int x, int y) {
  const float wall = face == kXFace ? pass.x.stretch[kFacePhase].scale[x] : pass.y.stretch[kFacePhase].scale[y];
  return wall * pass.planes[gain_plane(face)][pass.offset(x, y)];
}

// A stored field at the centres' time: faces are carried half a step on.
PHASOR_HD float field_now(const Pass& pass, Component component, int x, int y) {
  const int at = pass.offset(x, y);
  const float field = pass.in.field[component][at];
  if (component == kCentre) return field;
  const float later = next(field, centre_difference(pass, component, x, y), face_gain(pass, component, x, y),
                           pass.planes[keep_plane(component)][at]);
  return (field + coupled_at(pass, component, x, y, later)) / 2;
}

struct Gather {
  Pass pass;
  const Place* places = nullptr;
  float* values = nullptr;

  PHASOR_HD void operator()(int index, int /*row*/) const {
    values[index] = field_now(pass, places[index].component, places[index].x, places[index].y);
  }
};

// mean ← keep·mean + weight·centre²
struct AddSquares {
  const float* centres = nullptr;
  float* mean = nullptr;
  int pitch = 0;
  float keep = 0;
  float weight = 0;

  PHASOR_HD void operator()(int x, int y) const {
    const int at = y * pitch + x;
    mean[at] = keep * mean[at] + weight * centres[at] * centres[at];
  }
};

// amplitude ← amplitude + weight·(centre − foreseen), for each tone. What the amplitudes foresee of a steady field is
// taken away, so that a strong tone does not leak into a faint one.
struct AddTones {
  const float* centres = nullptr;
  Phasor* amplitudes = nullptr;
  int pitch = 0;
  int count = 0;
  float foresight = 0;  // 1 / |weight|, or zero for a plain Fourier sum
  std::array<Phasor, kMostColours> weights{};

  PHASOR_HD void operator()(int x, int y) const {
    const int at = y * pitch + x;
    Phasor* own = amplitudes + static_cast<std::ptrdiff_t>(at) * count;
    float news = centres[at];
    for (int tone = 0; foresight != 0 && tone < count; ++tone)
      news -= foresight * (own[tone].real * weights[tone].real + own[tone].imaginary * weights[tone].imaginary);
    for (int tone = 0; tone < count; ++tone)
      own[tone] = {own[tone].real + weights[tone].real * news, own[tone].imaginary + weights[tone].imaginary * news};
  }
};

}  // namespace phasor::waves
