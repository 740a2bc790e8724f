#pragma once

#include "app/edit/workspace.h"
#include "app/play/orders.h"

// What nearly every panel speaks of.
namespace phasor::ui {

using edit::kJuliaTab;
using edit::kWavesTab;
using edit::Page;
using edit::Tab;
using edit::Workspace;
using play::CheckReading;
using play::Order;
using play::Plot;
using play::Report;
using play::WaveReport;

}  // namespace phasor::ui
