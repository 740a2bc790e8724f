#pragma once

#include <complex>
#include <vector>

#include "sim/waves/grid/medium.h"

namespace phasor::waves {

// Flat layers as the grid holds them, and the grid's own exact plane waves in them. A row is a line of cells along the
// layers, and the first and the last row go on for ever.
class Layers {
 public:
  // The layers at one frequency.
  class Tuned {
   public:
    // The wavenumber that the first or the last row's material would have on a fine grid.
    [[nodiscard]] Complex wavenumber(bool first) const;
    // Each row's field for a wave of 1 that comes in at the first row, or at the last, and whose phase gains `turn`
    // from a cell to the next along the rows.
    [[nodiscard]] std::vector<Complex> field(double turn, bool from_first) const;
    // A face's value for a difference of 1.
    [[nodiscard]] Complex transfer(Component component, int row) const {
      return kinds_[layers_->kind_of_[row]][component];
    }

   private:
    friend Layers;

    const Layers* layers_ = nullptr;
    std::vector<std::array<Complex, 3>> kinds_;
  };

  // Those that are met along the cells at `line`, stepping across faces of kind `normal`.
  Layers(const Medium& medium, Component normal, int line);
  // The material at one cell, everywhere.
  Layers(const Medium& medium, Component normal, Place cell);

  bool operator==(const Layers&) const = default;
  // The result is good for as long as this is.
  [[nodiscard]] Tuned at(double frequency) const;
  [[nodiscard]] Component normal() const { return normal_; }
  [[nodiscard]] Component along() const { return normal_ == kXFace ? kYFace : kXFace; }
  [[nodiscard]] int row_of(Place place) const { return normal_ == kXFace ? place.x : place.y; }
  [[nodiscard]] int column_of(Place place) const { return normal_ == kXFace ? place.y : place.x; }
  [[nodiscard]] int rows() const { return static_cast<int>(kind_of_.size()); }
  // True if the medium there is that of its row.
  [[nodiscard]] bool matches(const Medium& medium, Place place) const;
  // True if metal keeps every wave from passing between those rows.
  [[nodiscard]] bool is_opaque(int from, int to) const;

 private:
  using Kind = std::array<Coefficients, 3>;

  void add_row(const Medium& medium, int x, int y);

  Component normal_;
  double dt_;
  double cell_;  // across the rows
  std::vector<Kind> kinds_;
  std::vector<int> kind_of_;
};

}  // namespace phasor::waves
