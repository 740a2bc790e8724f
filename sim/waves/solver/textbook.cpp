#include "sim/waves/solver/textbook.h"

#include "sim/core/for_each.h"
#include "sim/waves/solver/stepper.h"

namespace phasor::waves {
namespace {

class TextbookStepper final : public PlainStepper {
 public:
  explicit TextbookStepper(Processor& processor) : processor_(processor) {}

  void run_phase(const Pass& pass, Phase phase) override {
    phase == kFacePhase ? for_each(processor_, pass.x.total, pass.y.total, TextbookFaces{pass})
                        : for_each(processor_, pass.x.total, pass.y.total, TextbookCentres{pass});
    for_each(processor_, pass.site_count, 1, TextbookSites{pass, phase});
  }

 private:
  Processor& processor_;
};

}  // namespace

std::unique_ptr<Stepper> make_textbook_stepper(Processor& processor) {
  return std::make_unique<TextbookStepper>(processor);
}

}  // namespace phasor::waves
