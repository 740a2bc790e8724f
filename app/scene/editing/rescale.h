#pragma once

#include "app/scene/editing/entry.h"

namespace phasor::edit {

// Makes every length of a wave scene that many times larger, and its times and frequencies to match.
void rescale(Document& document, double factor);

// That which gives it a width, or its waves a frequency. A plain number is itself the factor.
double factor_for(const Document& document, Quantity wanted);

// As set_value(). But a size or a wavelength of quite another scale than the rest of the scene takes the rest with it.
// Returns that factor, or 1.
double set_in_scale(Document& document, const std::string& path, const Node& value);

// A wavelength for a frequency, or the reverse, if that is what `wanted` asks for. Any other value stays as it is.
Quantity as_wave_quantity(Quantity typed, Dimension wanted, const waves::Scene& scene);

}  // namespace phasor::edit
