#pragma once

#include <string>

#include "app/scene/files/output_folder.h"
#include "app/scene/files/variation.h"
#include "sim/core/processor.h"

namespace phasor::cli {

// One setting taken through evenly spaced values, with a whole run at each.
class Sweep {
 public:
  // From KEY=FROM:TO:N. Throws InputError now if any of the values would be wrong.
  Sweep(document::Document document, const std::string& text);

  // Throws now if one of its files could not be written afterwards.
  void require_writable(const io::OutputFolder& folder) const;
  // Writes each value's own files, and a table with a row for each: the checks, and a number or two from each monitor.
  void run(Processor& processor, io::OutputFolder& folder) const;

 private:
  [[nodiscard]] double share_of(int index) const;

  document::Document document_;
  io::Variation variation_;
};

}  // namespace phasor::cli
