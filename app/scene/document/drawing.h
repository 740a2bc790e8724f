#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/picture/colour.h"
#include "sim/waves/model/figure.h"

namespace phasor::waves3d {
class Mesh;
}

namespace phasor::document {

// An imported picture, or a solid model. It never changes, so every copy of a document shares it.
class Drawing {
 public:
  static constexpr std::size_t kMostShades = 8;

  // `pixels` are those of `file`, top row first.
  Drawing(std::string file, picture::Size size, std::vector<picture::Pixel> pixels)
      : file_(std::move(file)), size_(size), pixels_(std::move(pixels)) {}

  Drawing(std::string file, std::shared_ptr<const waves3d::Mesh> mesh)
      : file_(std::move(file)), mesh_(std::move(mesh)) {}

  // Null for a picture.
  [[nodiscard]] const std::shared_ptr<const waves3d::Mesh>& mesh() const { return mesh_; }
  // Its bytes.
  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] picture::Size size() const { return size_; }

  // The colours that fill areas, darkest first, without the paper.
  [[nodiscard]] std::vector<picture::Pixel> find_inks() const;
  // For each ink, the pixels that are nearer to it than to any other or to white. Clear pixels belong to none.
  [[nodiscard]] const std::vector<waves::SharedFigure>& figures(const std::vector<picture::Pixel>& inks) const;

 private:
  [[nodiscard]] std::vector<std::uint8_t> nearest_inks(const std::vector<picture::Pixel>& inks) const;
  [[nodiscard]] std::vector<std::uint8_t> without_fringes(const std::vector<std::uint8_t>& labels) const;

  std::string file_;
  std::shared_ptr<const waves3d::Mesh> mesh_;
  picture::Size size_;
  std::vector<picture::Pixel> pixels_;
  // A document is read again at every edit, on one thread, and tracing is slow.
  mutable std::vector<picture::Pixel> traced_inks_;
  mutable std::vector<waves::SharedFigure> traced_;
};

}  // namespace phasor::document
