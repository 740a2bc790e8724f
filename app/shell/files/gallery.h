#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/scene/document/node.h"
#include "render/picture_texture.h"
#include "sim/core/embedded.h"

namespace phasor {

// Made by the build from assets.
std::span<const EmbeddedFile> thumbnails();

}  // namespace phasor

namespace phasor::ui {

// The built-in scenes and lessons, by topic.
class Gallery {
 public:
  void open();
  // Returns the one that has just been chosen, or null.
  const document::Document* show();

 private:
  struct Item {
    document::Document document;
    std::string topic;
    std::string words;  // in lower case, for searching
    bool is_for_school = false;
    std::unique_ptr<render::PictureTexture> picture;
  };

  void load();
  [[nodiscard]] bool matches(const Item& item) const;
  void topic_list();
  // Returns the one that was chosen, or null.
  const Item* cards();
  static bool card(const Item& item, float width);

  bool open_ = false;
  std::vector<Item> items_;
  std::vector<std::string> topics_;
  std::string topic_;      // empty for all
  std::size_t level_ = 0;  // any, school or university
  std::string search_;
};

}  // namespace phasor::ui
