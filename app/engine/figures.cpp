#include "app/engine/figures.h"

#include <thread>
#include "app/engine/measurement_reader.h"
#include "app/engine/pictures.h"
#include "app/engine/reading_sweep.h"
#include "app/scene/editing/comparison.h"
#include "app/scene/files/files.h"
#include "app/scene/files/png.h"

#include "sim/waves/solver/finish.h"

namespace phasor::engine {

std::size_t count_plots(const document::Setup& setup) {
  const std::vector<waves::Monitor>& monitors = setup.any_waves()->scene.monitors;
  std::size_t count = setup.any_waves()->plot_against.empty() || monitors.empty() ? 0 : 1;
  // In two dimensions, a probe has its spectrum too.
  for (const waves::Monitor& monitor : monitors) {
    if (monitor.is_plotted) count += monitor.as<waves::ProbeMonitor>() && setup.waves() ? 2 : 1;
  }
  return count;
}

Task<std::shared_ptr<const figure::Plot>> finished_sweep(Backend backend, document::Document scene) {
  const document::Setup setup = resolve(scene);
  const auto slider = std::ranges::find(setup.sliders, setup.any_waves()->plot_against, &document::Slider::name);
  if (slider == setup.sliders.end() || setup.any_waves()->scene.monitors.empty()) co_return nullptr;
  ReadingSweep sweep(backend, scene, setup, *slider);
  while (!sweep.is_done()) {
    if (has_threads()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    co_yield sweep.progress();
  }
  sweep.wait();
  co_return sweep.plot(setup.any_waves()->plot_reading, slider->value.value);
}

void save_figure(const figure::Figure& figure, const std::filesystem::path& file) {
  const figure::PageStyle style = figure.layout.style;
  const figure::DrawPage draw = [&](figure::Page& page) { draw_figure(page, figure); };
  io::write_file(file, is_svg_file(file) ? to_svg(style, draw) : io::to_png(to_pixels(style, draw), style.size));
}

Task<> write_figure(Processor& processor, document::Document scene, figure::PageStyle style,
                    std::filesystem::path file) {
  const auto setup = std::make_shared<const document::Setup>(resolve(scene));
  figure::Figure figure{.layout = {style, *setup, figure::Viewpoint::of(*setup->waves()), count_plots(*setup)},
                        .setup = setup,
                        .run_names = edit::run_names(scene, *setup),
                        .theory = setup->waves()->show_theory};
  for (const document::Setup* side : setup->sides()) {
    const document::WaveSetup& own = *side->waves();
    waves::Run run(processor, own.scene);
    own.view.prepare(run);
    run.watch_settling(true);
    const std::int64_t pictured = run.grid().steps_in(own.scene.duration);
    while (run.step() < pictured) {
      run.advance(std::min<std::int64_t>(pictured - run.step(), waves::kBatchSteps));
      co_yield static_cast<double>(run.step()) / static_cast<double>(pictured);
    }
    const figure::Projection& view = figure.layout.views[figure.runs.size()];
    figure.runs.push_back(look_at(run, style.light ? own.view.on_white() : own.view, view.pixels(), view.part()));
    run.keep_averages(waves::Averaging::none);
    const std::int64_t bound = step_bound(own.scene, run.grid());
    for (; run.instruments().settling()->watching() && run.step() < bound; run.advance(waves::kBatchSteps))
      co_yield static_cast<double>(run.step()) / static_cast<double>(bound);
    while (run.survey()) co_yield 1;
    figure.runs.back().measured = MeasurementReader().read(run, *side, 1);
  }
  Task<std::shared_ptr<const figure::Plot>> sweep = finished_sweep(processor.backend(), scene);
  while (sweep.advance()) co_yield sweep.progress();
  figure.plots = figure::PlotMemory().show(figure.runs, sweep.finish(), figure.theory, 0);
  save_figure(figure, file);
  co_return {};
}

}  // namespace phasor::engine
