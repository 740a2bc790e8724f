#pragma once

#include "app/scene/document/setup.h"
#include "sim/volume/view.h"
#include "sim/waves3d/model/scene.h"

namespace phasor::document {

// A scene in three dimensions.
struct SpaceSetup {
  waves3d::Scene scene;
  volume::VolumeView view;
  WaveSetup flat;  // its cards, curves and speed, with a stand-in for the scene
};

}  // namespace phasor::document
