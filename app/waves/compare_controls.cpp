#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/editing/comparison.h"
#include "app/waves/wave_panels.h"
#include "sim/core/text.h"

namespace phasor::ui {
namespace {

using edit::Difference;

void value_control(Workspace& workspace, const Difference& difference) {
  const document::Setup& second = *workspace.setup().sides().back();
  if (difference.slider) {
    if (const auto text = slider_control(workspace.steadied(*difference.slider), "Value",
                                         second.scope.values.at(difference.slider->name).value, false))
      workspace.set(schema().compare.value, *text);
  } else if (difference.property) {
    const Property& value = schema().compare.value;
    property_control(
        workspace,
        difference.property->within(value.table).with(&Property::key, value.key).with(&Property::label, value.label));
  }
}

}  // namespace

void compare_controls(Workspace& workspace) {
  const std::vector<Difference> all =
      edit::differences(workspace.now().document, workspace.setup(), workspace.selection);
  std::vector<std::string> labels{"nothing: one run"};
  const bool comparing = workspace.setup().waves()->compared != nullptr;
  const Difference current =
      comparing ? current_difference(workspace.now().document, all) : Difference{labels[0], "", {}};
  for (const Difference& each : all) {
    const auto twins = std::ranges::count(all, each.label, &Difference::label);
    labels.push_back(twins > 1 ? fmt::format("{} ({})", each.label, each.setting.substr(0, each.setting.rfind('.')))
                               : each.label);
  }
  const auto chosen =
      choice_control("Differ in", "Splits the view into two runs in step. Select something to compare its properties",
                     current.label, labels);
  if (chosen == 0) return workspace.erase("compare");
  if (chosen) {
    const Difference& picked = all.at(*chosen - 1);
    return workspace.set("compare",
                         document::table({{"setting", document::words(picked.setting)}, {"value", picked.suggested}}));
  }
  if (comparing) value_control(workspace, current);
}

}  // namespace phasor::ui
