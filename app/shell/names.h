#pragma once

#include "app/engine/orders.h"
#include "app/scene/editing/workspace.h"

// What nearly every panel speaks of.
namespace phasor::ui {

using edit::kJuliaTab;
using edit::kWavesTab;
using edit::Snapshot;
using edit::Tab;
using edit::Workspace;
using engine::CheckReading;
using engine::Order;
using engine::Plot;
using engine::Report;
using engine::WaveReport;

}  // namespace phasor::ui
