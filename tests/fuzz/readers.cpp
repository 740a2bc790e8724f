// For libFuzzer. PHASOR_READER's letter chooses the reader. Any end but a value or an InputError is a finding.
#include <cstdint>
#include <cstdlib>

#include "app/lab/array_files.h"
#include "app/lab/settings.h"
#include "app/scene/document/setup.h"
#include "app/scene/editing/lesson.h"
#include "app/scene/files/palettes.h"
#include "app/scene/files/places/places.h"
#include "app/scene/files/png_scene.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/fractal/formula/critical_points.h"
#include "sim/lab/host/reader.h"
#include "sim/lab/source/outline.h"
#include "sim/lab/source/python.h"

namespace phasor {
namespace {

// What opens must also be saved and opened again, unchanged.
void read_scene(const std::string& text) {
  const document::Document document = io::parse_scene(text, "fuzz");
  if (io::is_lesson(document)) return static_cast<void>(edit::checked_lesson(document));
  resolve(document);
  try {
    const document::Document again = io::parse_scene(io::to_toml(document), "again");
    resolve(again);
    if (io::to_toml(again) != io::to_toml(document)) std::abort();
  } catch (const InputError&) {
    std::abort();
  }
}

void read(char reader, const std::string& text) {
  if (reader == 'q') {
    const Quantity value = Expression(text).evaluate({});
    format_quantity(value.value, value.dimension);
    Real::parse(text);
  }
  if (reader == 's') read_scene(text);
  if (reader == 'f') {
    Scope scope;
    for (const std::string& letter : fractal::Formula::new_letters(text, scope)) scope.values[letter] = {0.1, kNumber};
    static_cast<void>(critical_starts(fractal::Formula(text, scope), 2));
  }
  if (reader == 'p') io::parse_palette(text, "fuzz");
  if (reader == 'l') resolve(io::parse_place(text, std::array{"a.kfr", "a.xpf", "a.par"}.at(text.size() % 3)));
  if (reader == 'g') io::scene_in_png(text, "fuzz");
  if (reader == 'n') {
    const lab::Array array = lab::parse_npy(text);
    if (array.count() > 0) static_cast<void>(array.text(array.count() - 1));
  }
  if (reader == 'k') {
    const lab::Source source = lab::gather_source(text);
    lab::outline_of(source.text);
    lab::lines_that_return(source.text);
    lab::host::Reader().read_program(text);
    lab::read_python(text);
  }
}

}  // namespace
}  // namespace phasor

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    const char* reader = std::getenv("PHASOR_READER");
    phasor::read(reader ? *reader : 's', std::string(bytes, bytes + size));
  } catch (const phasor::InputError&) {
    return 0;
  }
  return 0;
}
