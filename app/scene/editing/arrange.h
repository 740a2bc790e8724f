#pragma once

#include "app/scene/editing/entry.h"

// Edits of whole entries.
namespace phasor::edit {

// Scales and turns about the pivot, and then shifts.
struct Motion {
  Vec2 shift{};
  Vec2 pivot{};
  double degrees = 0;
  double scale = 1;
};

void move(Document& document, const Setup& setup, const Ids& ids, const Motion& motion);

// The checks and guides that read a monitor go with it.
void remove(Document& document, const Ids& ids);

enum class Stacking { back, backward, forward, front };
void reorder(Document& document, const Ids& ids, Stacking layer);

// Covers it, or opens it again. Slits count from 0.
void toggle_slit(Document& document, const waves::Slits& wall, int id, int slit);

// After any edit: makes the comparison follow its entry, or end with it, and all that uses the name of a
// monitor or a parameter follow that. Checks note whether the scene is still their theory's.
void mend_references(const Document& before, Document& after);

}  // namespace phasor::edit
