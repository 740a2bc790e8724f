#include "app/cli/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/results.h"
#include "app/engine/reading_sweep.h"
#include "app/scene/files/csv.h"
#include "sim/core/text.h"

namespace phasor::cli {
namespace {

std::filesystem::path folder_for(int index) { return std::filesystem::path("sweep") / std::to_string(index); }

}  // namespace

Sweep::Sweep(document::Document document, const std::string& text) : document_(std::move(document)) {
  const document::Setup setup = resolve(document_);
  blaming("--sweep " + in_quotes(text), [&] {
    if (!setup.any_waves())
      throw InputError("a fractal has nothing to tabulate; 'phasor render' sweeps one in a video");
    if (setup.any_waves()->scene.monitors.empty())
      throw InputError("the scene has no monitor, so there is nothing to tabulate; add a [[monitor]]");
    if (std::ranges::any_of(setup.any_waves()->scene.monitors,
                            [](const waves::Monitor& each) { return same_word(each.name, "sweep"); })) {
      throw InputError("a monitor called 'sweep' would write sweep.csv too; rename it");
    }
    variation_ = io::parse_variation(text, setup.scope);
    if (variation_.count == 0) throw InputError("write KEY=FROM:TO:N, where N is the number of runs");
    for (int i = 0; i < variation_.count; ++i) resolve(variation_.applied(document_, share_of(i)));
  });
}

double Sweep::share_of(int index) const { return (index + 0.5) / variation_.count; }

void Sweep::require_writable(const io::OutputFolder& folder) const {
  const document::Setup setup = resolve(document_);
  folder.require_writable("sweep");
  for (int i = 0; i < variation_.count; ++i) require_writable_results(setup, folder, folder_for(i));
}

void Sweep::run(Processor& processor, io::OutputFolder& folder) const {
  waves::Curve table{.name = "sweep", .x = {.name = variation_.key, .dimension = variation_.dimension}, .y = {}};
  for (int i = 0; i < variation_.count; ++i) {
    table.x.values.push_back(variation_.value_at(share_of(i)));
    fmt::print(stderr, "sweep {}/{}: {} = {}\n", i + 1, variation_.count, variation_.key,
               format_quantity(table.x.values.back(), variation_.dimension));
    const document::Setup setup = resolve_aloud(variation_.applied(document_, share_of(i)));
    const waves::Summary row = engine::tabulate(setup, write_wave_results(processor, setup, folder, folder_for(i)));
    table.y.resize(row.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      table.y[column].name = row[column].first;
      table.y[column].values.push_back(row[column].second);
    }
  }
  folder.write("sweep.csv", io::to_csv(table));
}

}  // namespace phasor::cli
