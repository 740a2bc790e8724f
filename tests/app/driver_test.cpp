#include <gtest/gtest.h>

#include <ranges>

#include "sim/core/processor.h"
#include "tests/support/process.h"

namespace phasor {
namespace {

// Phasor, beside tests/stand_ins/driver.cpp in place of NVIDIA's.
class StandInDriver : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!kCudaBuilt) GTEST_SKIP() << "needs CUDA's headers";
    std::filesystem::copy(std::filesystem::path(test::phasor_program()).replace_filename("stand-ins"), folder_ / "");
    std::filesystem::copy(test::phasor_program(), folder_ / "");
  }

  [[nodiscard]] std::string output_of(std::vector<std::string> command, int driver = 0, int card = 0) const {
    command[0] = folder_ / command[0];
    test::Process process(command, {"LD_LIBRARY_PATH=" + folder_ / "", "PHASOR_DRIVER=" + std::to_string(driver),
                                    "PHASOR_CARD=" + std::to_string(card)});
    EXPECT_EQ(process.wait(), 0) << process.err();
    return process.out();
  }

 private:
  test::TemporaryFolder folder_;
};

// Most are asked for only when they are first needed, so they are taken from the program's own text.
TEST_F(StandInDriver, HasEveryEntryPointThatPhasorNames) {
  std::vector<std::string> command{"ask_driver", "cuMemAlloc"};
  const std::string program = test::contents_of(test::phasor_program());
  const std::string start("\0cu", 3);
  for (std::size_t at = program.find(start); at != std::string::npos; at = program.find(start, at + 1)) {
    const std::string name = &program[at + 1];
    const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    if (name.ends_with("Complex")) continue;  // types that the lab looks for in a source
    if (name.size() > 5 && std::isupper(name[2]) != 0 && std::ranges::all_of(name, is_plain)) command.push_back(name);
  }
  for (const char* name :
       {"cuInit", "cuMemAlloc_v2", "cuLaunchKernel", "cuGraphicsGLRegisterBuffer", "cuGLGetDevices_v2"})
    EXPECT_GT(std::ranges::count(command, name), 0) << name;
  EXPECT_GT(command.size(), 35U);
  // The one that this test added is the name before its version, which a driver keeps for 32-bit sizes.
  EXPECT_EQ(output_of(command), "cuMemAlloc ");
}

TEST_F(StandInDriver, ANewerOneIsAdvisedOnlyIfItWouldHelp) {
  for (const auto& [driver, card, said] : {std::tuple(13000, 86, "cuda: Stand-in (compute 8.6)\n"),
                                           {12040, 86, "driver is too old; version 580 is needed"},
                                           {12040, 61, "(compute 6.1) is too old"},
                                           {13000, 61, "(compute 6.1) is too old"}}) {
    const std::string info = output_of({"phasor", "info"}, driver, card);
    EXPECT_NE(info.find(said), std::string::npos) << info;
  }
}

}  // namespace
}  // namespace phasor
