#pragma once

#include "sim/waves/monitors/averages.h"

namespace phasor::picture {

// Adds one run's field or intensity to a plane that the picture is then made from.
struct AddPart {
  waves::AveragesView averages;
  const float* weights = nullptr;  // of each cell's intensity, if they differ
  float weight = 0;                // of the intensity; zero to add the field
  float cosine = 0;                // of the phase by which the field is turned
  float sine = 0;
  int pitch = 0;
  int before = 0;  // from a face to the one on the cell's other side; zero for a centre
  float* sum = nullptr;

  PHASOR_HD void operator()(int x, int y) const {
    const int at = y * pitch + x;
    if (weight == 0) {
      sum[at] += averages.newer[at] * cosine + averages.imaginary(at) * sine;
      return;
    }
    const float square =
        (averages.amplitude_squared(at) + averages.amplitude_squared(at < before ? at : at - before)) / 2;
    sum[at] += weight * square * (weights ? weights[at] : 1);
  }
};

}  // namespace phasor::picture
