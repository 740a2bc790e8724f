#include "app/engine/space_pictures.h"

#include "app/engine/figures.h"
#include "app/scene/files/files.h"
#include "app/scene/files/png.h"

namespace phasor::engine {

figure::Figure space_figure(SpacePlayer& player, const std::shared_ptr<const document::Setup>& setup,
                            figure::PageStyle style) {
  figure::Figure figure{.layout = {style, *setup, {}, count_plots(*setup)},
                        .setup = setup,
                        .runs = {player.observe(*setup)},
                        .theory = setup->any_waves()->show_theory};
  figure.runs[0].printed = player.print(*setup, figure.layout.views[0].pixels());
  return figure;
}

Task<> print_space(Processor& processor, document::Document scene, figure::PageStyle style, bool as_figure,
                   std::filesystem::path file) {
  const auto setup = std::make_shared<const document::Setup>(resolve(scene));
  const waves3d::Scene& own = setup->space()->scene;
  SpacePlayer player(processor);
  Task<> playing = player.play(*setup, own.usual_duration());
  while (playing.advance()) co_yield playing.progress();
  playing.finish();
  if (!as_figure) {
    io::write_file(file, io::to_png(player.print(*setup, style.size), style.size));
    co_return {};
  }
  // A pulse is gone by the time that the readings are final.
  std::optional<figure::Figure> early;
  if (own.only_pulses()) early = space_figure(player, setup, style);
  Task<waves3d::Outcome> settling = player.settle();
  while (settling.advance()) co_yield settling.progress();
  settling.finish();
  figure::Figure figure = early ? std::move(*early) : space_figure(player, setup, style);
  if (early) figure.runs[0].measured = player.observe(*setup).measured;
  Task<std::shared_ptr<const figure::Plot>> sweep = finished_sweep(processor.backend(), scene);
  while (sweep.advance()) co_yield sweep.progress();
  figure.plots = figure::PlotMemory().show(figure.runs, sweep.finish(), figure.theory, 0);
  save_figure(figure, file);
  co_return {};
}

}  // namespace phasor::engine
