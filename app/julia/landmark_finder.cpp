#include "app/julia/landmark_finder.h"

#include <fmt/format.h>

#include "app/engine/background_job.h"
#include "app/julia/fractal_edits.h"

namespace phasor::ui {
namespace {

constexpr double kLongestWithoutThread = 1;  // seconds, for which the window stands still

std::string describe(const fractal::Landmark& mark) {
  if (mark.preperiod == 0)
    return fmt::format("A centre of period {}, and size {}.", mark.period, mark.size.with_digits(2));
  return fmt::format("A Misiurewicz point: after {} steps, 0 repeats with period {}.", mark.preperiod, mark.period);
}

}  // namespace

bool LandmarkFinder::take_click(const Plane& map, const RealPoint& place) {
  if (kind_ == Kind::none) return false;
  unit_ = map.pixel();
  flight_.reset();
  std::packaged_task<Outcome(const std::stop_token&)> task(
      [place, radius = unit_ * px(8), centre = kind_ == Kind::centre](const std::stop_token& stop) {
        const Stopwatch watch;
        const fractal::GiveUp give_up = [&] {
          return has_threads() ? stop.stop_requested() : watch.seconds() > kLongestWithoutThread;
        };
        const auto found = (centre ? fractal::find_centre : fractal::find_misiurewicz_point)(place, radius, give_up);
        return Outcome{found, give_up()};
      });
  search_ = task.get_future();
  if (has_threads()) {
    searcher_ = std::jthread(std::move(task));
  } else {
    task({});
  }
  return true;
}

void LandmarkFinder::take_off(Workspace& workspace, const fractal::Landmark& mark) {
  const document::FractalSetup& setup = *workspace.setup().fractal();
  const fractal::FractalScene& map = setup.map();
  const Real last = std::max(mark.preperiod == 0 ? mark.size * 4 : map.height / 1000, map.smallest_height());
  flight_ = {map.center, map.height, last};
  if (!setup.scene.mandelbrot)
    workspace.edit(
        [](edit::Document& document, const edit::Setup& now) { edit::swap_panes(document, *now.fractal()); });
  workspace.set_flag(schema().colour.follow, true);
  if (setup.scene.sphere) workspace.set_flag(schema().sphere.shown, false);
  // Each iteration of a copy takes a whole period of the map's, so a limit that was typed will not do.
  workspace.erase("iterations");
}

// The height falls by the same factor in each moment, and the point drifts to the middle of the picture.
void LandmarkFinder::fly(Workspace& workspace, Flight& flight, const fractal::Landmark& mark, double seconds) {
  const double halvings = (flight.first_height / flight.last_height).log2();
  flight.share = std::min(1.0, flight.share + std::min(seconds, 0.1) / std::clamp(std::abs(halvings) / 6, 0.8, 8.0));
  fractal::FractalScene view = workspace.setup().fractal()->map();
  view.height = flight.first_height * shrink_after(halvings * flight.share);
  view.center = mark.c.moved(flight.from.steps_from(mark.c, flight.first_height), view.height * (1 - flight.share));
  workspace.edit([view](edit::Document& document, const edit::Setup& now) {
    edit::set_view(document, !now.fractal()->scene.mandelbrot, view);
  });
  if (flight.share == 1 || ImGui::GetIO().MouseWheel != 0 || ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    flight_.reset();
}

std::optional<document::Node> LandmarkFinder::advance(Workspace& workspace, double seconds) {
  if (workspace.setup().fractal()->scene.formula) *this = {};
  if (flight_ && found_) fly(workspace, *flight_, *found_, seconds);
  if (!search_.valid() || !engine::is_ready(search_)) return std::nullopt;
  const Outcome outcome = search_.get();
  found_ = outcome.given_up ? std::nullopt : outcome.found;
  failure_ =
      outcome.given_up
          ? "This search is too long for a page in a frame or a file. Use Phasor's own site or the desktop program."
          : "None is near there. Click closer to the set's edge.";
  if (!found_) return std::nullopt;
  return edit::point_node(found_->c, (found_->preperiod == 0 ? std::min(found_->size, unit_) : unit_) / 1e15);
}

void LandmarkFinder::controls(Workspace& workspace) {
  if (workspace.setup().fractal()->scene.formula) return;
  row_label("Find nearest", "Choose one, and click on the map of c");
  const auto choice = [&](Kind kind, const char* label, const char* help) {
    if (flat_button(label, help, kind_ == kind)) kind_ = kind_ == kind ? Kind::none : kind;
  };
  choice(Kind::centre, "Centre", "The middle of a bulb or of a minibrot, where 0 comes back to 0");
  ImGui::SameLine(0, px(2));
  choice(Kind::misiurewicz, "Misiurewicz", "A tip or a branch point, where 0 lands on a repelling cycle");
  if (kind_ == Kind::none) return;
  const Regular font(14);
  if (is_searching() || !found_) {
    paragraph(is_searching() ? "Searching…" : (failure_ ? failure_ : "Click on the map of c."), kMuted);
  } else {
    paragraph(describe(*found_));
    if (flat_button("Fly there", "Zooms the map to it", true)) take_off(workspace, *found_);
  }
}

}  // namespace phasor::ui
