#pragma once

#include "app/scene/schema/table.h"
#include "sim/picture/palette.h"

namespace phasor::document {

enum class FileKind { waves, julia, mandelbrot, lesson };
enum class Level { university, school };
enum class LabPage { result, launch, step, traffic, printed, ptx, host, timing };

inline Property palette_choice(std::string_view key, const char* label, std::string_view help,
                               const std::vector<picture::Palette>& palettes) {
  Property property{key, label, help, Property::Type::choice};
  for (const picture::Palette& palette : palettes) property.options.push_back({0, palette.name, palette.name});
  return property;
}

struct ParameterKeys : KeyList {
  ParameterKeys() : KeyList("parameter", "", "The top sliders", 64) {}
  Property name = add(keys::text("name", "Name", "What quantities call it"));
  Property label = add(keys::text("label", "Label", "What its slider is called"));
  Property help = add(keys::text("help", "Tip", "Its slider's tooltip"));
  Property value = add(keys::expression("value", "Value", "Its value, with a unit"));
  Property on_gpu =
      add(keys::expression("on_gpu", "", "The value that it opens with where there is a GPU")
              .with(&Property::is_shown, [](const Node& /*table*/, const waves::Scene& /*scene*/) { return false; }));
  Property min = add(keys::expression("min", "From", "The slider's left end"));
  Property max = add(keys::expression("max", "To", "The slider's right end"));
  Property step = add(keys::expression("step", "Step", "The slider moves in multiples of this"));
  Property slider = add(keys::toggle("slider", "Shown", "If not, it is only a name for a value", true));
};

// What every kind of scene starts with.
struct FileKeys : KeyList {
  Property format = add(keys::count("format", "", "The version of the file format", "1", {1, kFormat}));
  Choice<FileKind> kind = add(Choice<FileKind>(
      "kind", "", {{FileKind::waves, "waves"}, {FileKind::julia, "julia"}, {FileKind::mandelbrot, "mandelbrot"}},
      "What the scene shows"));
  Property title = add(keys::text("title", "Title", "Heads the panel"));
  Property topic = add(keys::text("topic", "", "Groups it in the gallery"));
  Choice<Level> level = add(Choice<Level>("level", "", {{Level::university, "university"}, {Level::school, "school"}},
                                          "Whom the gallery offers it to"));
  Property keywords = add(keys::text("keywords", "", "More words that the gallery finds it by"));
  Property order = add(keys::count("order", "", "Its place in the gallery, the lowest first", "1000000", {0, 1e6}));
  Property description = add(keys::text("description", "Description", "A few sentences under the title"));
};

struct StepKeys : KeyList {
  StepKeys() : KeyList("step", "", "Its steps, in order", 200) {}
  Property caption = add(keys::text("caption", "", "What the class reads: a statement or a question"));
  Property answer =
      add(keys::text("answer", "", "Shown at the next click; until then the theory and the measurements are hidden"));
  Property scene = add(keys::text("scene", "", "A built-in name, a file, or a whole scene's text"));
  Property set = add(Property{"set", "", "Changes to that scene, as for --set", Property::Type::nested});
  Property kernel = add(keys::text("kernel", "", "An example of the kernel lab"));
  Property code = add(keys::text("code", "", "CUDA for the kernel lab"));
  Choice<LabPage> page = add(Choice<LabPage>("page", "",
                                             {{LabPage::result, "result"},
                                              {LabPage::launch, "launch"},
                                              {LabPage::step, "step"},
                                              {LabPage::traffic, "traffic"},
                                              {LabPage::printed, "printf"},
                                              {LabPage::ptx, "ptx"},
                                              {LabPage::host, "host"},
                                              {LabPage::timing, "timing"}},
                                             "What the lab shows"));
};

struct LessonKeys : KeyList {
  LessonKeys(const FileKeys& file, const StepKeys& step) {
    properties = {
        file.format,      Choice<FileKind>(file.kind.key, "", {{FileKind::lesson, "lesson"}}, "What the file is"),
        file.title,       file.order,
        file.level,       file.keywords,
        file.description, step.self};
  }
};

}  // namespace phasor::document
