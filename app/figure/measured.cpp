#include "app/figure/measured.h"

#include "app/figure/plot_axes.h"

namespace phasor::figure {

std::string CheckReading::text(const waves::Check& check, double value) const {
  return column && !check.percent && std::isfinite(value) ? value_text(*column, value) : check.text(value);
}

}  // namespace phasor::figure
