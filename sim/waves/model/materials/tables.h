#pragma once

#include "sim/waves/model/materials/substance.h"

// Measured n and k. make_tables.py says which data sets each joins.
namespace phasor::waves::tables {

extern const IndexTable kWater;
extern const IndexTable kGlass;
extern const IndexTable kSilica;
extern const IndexTable kCrown;
extern const IndexTable kFlint;
extern const IndexTable kSilicon;
extern const IndexTable kGoldUltraviolet;
extern const IndexTable kGoldInfrared;
extern const IndexTable kSilverUltraviolet;
extern const IndexTable kSilverInfrared;
extern const IndexTable kCopperUltraviolet;
extern const IndexTable kCopperInfrared;

}  // namespace phasor::waves::tables
