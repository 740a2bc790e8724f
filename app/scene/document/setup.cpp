#include "app/scene/document/setup.h"

#include "app/scene/document/edits.h"
#include "app/scene/document/theory_marks.h"
#include "app/scene/schema/read_waves.h"
#include "app/scene/space/read_space.h"
#include "app/scene/space/space_keys.h"
#include "sim/core/text.h"
#include "sim/waves/model/advice.h"
#include "sim/waves/theory/theory.h"
#include "sim/waves3d/model/advice.h"
#include "sim/waves3d/theory/theory.h"

namespace phasor::document {
namespace {

// The second run of a document that has a [compare] table.
Document compared_document(const Document& document) {
  const Node& comparison = *document.root.find("compare");
  Document other = document;
  other.root.erase("compare");
  set_value(other, comparison.text_of("setting"), *comparison.find("value"));
  mark_checks(document, other);
  return other;
}

// An automatic cell is shared where it can be, so that the runs differ in nothing else.
void read_comparison(const Document& document, const TableReader& file, bool held, Setup& setup) {
  const TableReader reader = file.table(schema().compare.self);
  const std::string setting = lowercase(reader.required_text(schema().compare.setting));
  static_cast<void>(reader.required(schema().compare.value));
  const Node* labels = reader.node().find(schema().compare.labels.key);
  if (labels && (labels->kind != Node::Kind::list || labels->children.size() != 2 ||
                 !std::ranges::all_of(labels->children, &Node::is_scalar)))
    reader.fail(schema().compare.labels, R"(this takes two names, as in ["Coated", "Bare"])");
  if (const std::string section = setting.substr(0, setting.find('.'));
      section == "compare" || section == "check" || section == "kind")
    reader.fail(schema().compare.setting, "this cannot be compared");
  const Document other = reader.at(schema().compare.setting, [&] { return compared_document(document); });
  const double cell = setup.waves()->scene.plain_cell();
  Setup second = reader.at(schema().compare.value, [&] { return resolve(other, RunningCell{cell, held}); });
  auto* waves = std::get_if<WaveSetup>(&second.content);
  if (!waves || waves->scene.domain.size != setup.waves()->scene.domain.size)
    reader.fail(schema().compare.setting, "both runs must have the same domain.size");
  if (waves->scene.domain.wave != setup.waves()->scene.domain.wave)
    reader.fail(schema().compare.setting, "both runs must have the same domain.wave");
  if (waves->scene.plain_cell() < cell)
    setup.content = read_waves(file, setup.scope, RunningCell{waves->scene.plain_cell()});
  if (setting != "view.range") waves->view.range = setup.waves()->view.range;
  for (const std::string& warning : second.warnings) {
    if (std::ranges::count(setup.warnings, warning) == 0) setup.warnings.push_back("in the second run, " + warning);
  }
  std::get<WaveSetup>(setup.content).compared = std::make_shared<const Setup>(std::move(second));
}

bool absorbs(const waves::Scene& scene) {
  return scene.is_lossy() || std::ranges::any_of(scene.objects, [](const waves::Object& object) {
           return object.material.kind == waves::Material::Kind::absorber;
         });
}

void check_plot(const TableReader& file, const Setup& setup) {
  const std::string& name = setup.any_waves()->plot_against;
  if (name.empty() || std::ranges::count(setup.sliders, name, &Slider::name) > 0) return;
  file.table(schema().view.self)
      .fail(schema().view.plot_against, fmt::format("no slider is called {}; {}", in_quotes(name),
                                                    suggest_among(name, setup.sliders, &Slider::name)));
}

void read_scope(const Document& document, const TableReader& file, Setup& setup) {
  const bool is_flat = !is_fractal(document) && !is_spatial(document);
  waves::add_theory_functions(setup.scope, is_flat ? read_polarization(file) : waves::Polarization::ez);
  if (is_spatial(document)) waves3d::add_theory_functions(setup.scope);
  for (const TableReader& parameter : file.tables(schema().parameter.self)) read_parameter(parameter, setup);
}

}  // namespace

bool is_fractal(const Document& document) {
  const std::string kind = document.root.text_of("kind");
  return same_word(kind, "julia") || same_word(kind, "mandelbrot");
}

bool is_spatial(const Document& document) {
  const Node* domain = document.root.find("domain");
  return domain && !is_fractal(document) && domain->children_of("size").size() == 3;
}

const WaveSetup* Setup::any_waves() const { return space() ? &space()->flat : waves(); }

waves::Scene empty_scene(const Document& document) {
  Setup setup;
  const TableReader file(document, schema().waves.properties, setup.scope);
  read_scope(document, file, setup);
  if (!is_spatial(document)) return read_empty_scene(file);
  const Document flat = flattened(document);
  return read_empty_scene({flat, schema().waves.properties, setup.scope});
}

Scope parameters_of(const Document& document) {
  Setup setup;
  read_scope(document, TableReader(document, schema().waves.properties, setup.scope), setup);
  return setup.scope;
}

Setup resolve(const Document& document, std::optional<RunningCell> running) {
  if (same_word(document.root.text_of("kind"), "lesson"))
    throw InputError(document.origin + ": this is a lesson, which only the window opens; a scene is needed here");
  if (!document.root.find("kind") && !document.root.find("domain") &&
      (document.root.find("c") || document.root.find("formula")))
    throw InputError(document.blame(document.root, "kind",
                                    R"(this key is missing; a fractal starts with kind = "julia" or "mandelbrot")"));
  Setup setup;
  const Properties& wave_keys = is_spatial(document) ? space_schema().file : schema().waves.properties;
  const TableReader file(document, is_fractal(document) ? schema().fractal.properties : wave_keys, setup.scope);
  setup.title = file.text(schema().waves.title);
  setup.description = file.text(schema().waves.description);
  read_scope(document, file, setup);
  if (is_fractal(document)) {
    setup.content = read_fractal(file);
    const std::optional<fractal::Formula>& formula = setup.fractal()->scene.formula;
    for (Slider& slider : setup.sliders)
      slider.is_letter = formula && std::ranges::count(formula->letters(), slider.name, &fractal::Letter::name) > 0;
    setup.warnings = document.warnings;
    std::ranges::move(warnings_of(*setup.fractal()), std::back_inserter(setup.warnings));
  } else if (is_spatial(document)) {
    setup.content = std::make_shared<const SpaceSetup>(read_space(file, setup.scope, running));
    setup.warnings = waves3d::warnings(setup.space()->scene);
    check_plot(file, setup);
  } else {
    setup.content = read_waves(file, setup.scope, running);
    setup.warnings = waves::warnings(setup.waves()->scene);
    std::ranges::move(waves::material_warnings(setup.waves()->scene), std::back_inserter(setup.warnings));
    check_plot(file, setup);
    if (setup.waves()->view.show == picture::WaveView::Show::absorbed && !absorbs(setup.waves()->scene))
      setup.warnings.emplace_back("nothing here absorbs, so the picture is black; give a material some conductivity");
    if (file.has(schema().compare.self)) read_comparison(document, file, running && running->held, setup);
  }
  return setup;
}

}  // namespace phasor::document
