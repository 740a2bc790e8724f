#pragma once

#include <optional>
#include <string>

#include "app/scene/schema/schema.h"

// A lesson is a document too: a list of steps, each a scene or a kernel with a caption. Mistakes throw InputError.
namespace phasor::io {

inline constexpr const char* kStepOrigin = "step-";  // and its number is the origin of a step's scene

struct Step {
  std::string caption{};
  std::string answer{};
  std::optional<document::Document> scene{};
  std::string kernel{};  // an example's name
  std::string code{};
  document::LabPage page{};
};

bool is_lesson(const document::Document& document);
std::size_t count_steps(const document::Document& lesson);
// Files that it names are found from the lesson's own folder.
Step read_step(const document::Document& lesson, std::size_t index);
// Replaces what the step shows, and keeps its words.
void write_content(document::Node& step, const Step& content);

}  // namespace phasor::io
