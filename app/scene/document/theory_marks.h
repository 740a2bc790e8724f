#pragma once

#include "app/scene/document/node.h"

// A check's theory is written for one scene. The first edit that leaves that scene puts its fingerprint in the check's
// `written_for`, so the fact is saved with the file and goes when the edit is taken back.
namespace phasor::document {

// To be called after any edit. Parameters, the view, the grid, the duration, gauges and other checks' monitors may
// change freely.
void mark_checks(const Document& before, Document& after);

// The check is one of the document's own.
bool is_left_behind(const Document& document, const Node& check);

}  // namespace phasor::document
