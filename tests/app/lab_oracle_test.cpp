#include <fmt/ranges.h>

#include <fstream>
#include <sstream>

#include "app/scene/files/files.h"
#include "sim/core/text.h"
#include "tests/support/lab.h"
#include "tests/support/random_kernel.h"
#include "tests/support/scenes.h"

// The CPU must give what a GPU gives. An H100's results are in samples/gpu-results.txt. Where there is a GPU, every
// value is compared with its own too, and PHASOR_RECORD names a file to which its results are added.
namespace phasor::lab {
namespace {

using Summaries = std::map<std::string, std::string>;

constexpr std::size_t kSamplesKept = 8;

// Approximate instructions, and sums in any order. A texture's weights have 8 bits, and a half 11.
double tolerance_of(const std::string& kernel, std::size_t row, std::size_t rows) {
  if (kernel == "about_filters") return 4e-3;
  if (kernel == "about_functions") return row + 3 >= rows ? 1e-3 : 2e-6;
  return kernel.starts_with("about_") || kernel == "yee" ? 1e-5 : 0;
}

// An array with few rows is summed up a row at a time, so that a difference names its row. An exact row has its
// checksum, and any other the sum of its sizes and a few of its values.
Summaries summaries_of(const std::string& file, const Kernel& kernel, const Outcome& outcome, bool keeps_all) {
  Summaries all;
  if (!outcome.printed.empty() && kernel.name == "prints")
    all[file + "/printed"] = fmt::format("= {:?}", outcome.printed);
  for (std::size_t i = 0; i < outcome.arguments.size(); ++i) {
    const Array& array = outcome.arguments[i];
    if (!kernel.parameters[i].is_array() || (kernel.parameters[i].read_only && kernel.name != "yee")) continue;
    const std::size_t rows = file.starts_with("kernels") ? array.height() : 1;
    const std::size_t count = array.count() / rows * array.element.lanes;
    for (std::size_t row = 0; row < rows; ++row) {
      std::string& text = all[fmt::format("{}/{}/{}/{}", file, kernel.name, kernel.parameters[i].name, row)];
      const std::size_t bytes = array.bytes.size() / rows;
      const double tolerance = tolerance_of(kernel.name, row, rows);
      text = fmt::format("= {:08x}", io::checksum_of(std::string_view(array.bytes).substr(row * bytes, bytes)));
      if (tolerance == 0) continue;
      std::vector<double> values{0};
      for (std::size_t k = row * count; k < (row + 1) * count; ++k) {
        const auto value =
            static_cast<double>(array.at(k / array.element.lanes, static_cast<int>(k % array.element.lanes)));
        values[0] += std::abs(value);
        if (keeps_all || k % (count / kSamplesKept + 1) == 0) values.push_back(value);
      }
      text = fmt::format("{} {:.9g}", tolerance, fmt::join(values, " "));
    }
  }
  return all;
}

void expect_alike(const Summaries& found, const Summaries& right) {
  for (const auto& [name, text] : found) {
    ASSERT_TRUE(right.contains(name)) << name;
    if (text.starts_with('=')) {
      EXPECT_EQ(text, right.at(name)) << name;
      continue;
    }
    std::istringstream ours(text);
    std::istringstream theirs(right.at(name));
    const std::vector<double> a{std::istream_iterator<double>(ours), {}};
    const std::vector<double> b{std::istream_iterator<double>(theirs), {}};
    ASSERT_TRUE(a.size() == b.size() && ours.eof()) << name;
    // A wave passes through zero, so its errors go with its height.
    const double floor = name.find("/yee/") != kNotFound ? 1 : 0;
    for (std::size_t i = 1; i < a.size(); ++i)
      ASSERT_NEAR(a[i], b[i], a[0] * std::max(floor, std::abs(b[i]))) << name << ' ' << i;
  }
}

class Oracle : public Lab {
 protected:
  void compare(const std::string& file, const std::string& text, const Strings& skipped = {}) {
    Source source = gather_source(text);
    source.fuses = false;
    const Program program = compile(source, gpu_.architecture == kCpuArchitecture ? kCpuArchitecture : kNoGpu);
    ASSERT_TRUE(program.compiled) << file << ':' << program.messages.at(0).line << ": " << program.messages[0].text;
    for (const Kernel& kernel : program.kernels) {
      if (std::ranges::count(skipped, kernel.name) > 0 || kernel.name == "in_turn") continue;
      SCOPED_TRACE(kernel.name);
      Launch launch = launch_of(text, kernel);
      if (kernel.name == "yee") launch.steps = 120;
      launch.deadline = 100;
      const Outcome cpu = run_on_cpu(program, kernel, launch, 2);
      EXPECT_EQ(cpu.failure, "");
      for (const Fault& fault : cpu.faults) ADD_FAILURE() << fault.text;
      if (gpu_.usable && gpu_.architecture == kCpuArchitecture) compare_live(file, program, kernel, launch, cpu);
      expect_alike(summaries_of(file, kernel, cpu, false), stored_);
    }
  }

 private:
  void compare_live(const std::string& file, const Program& program, const Kernel& kernel, const Launch& launch,
                    const Outcome& cpu) {
    const Outcome gpu = workers_.run(program, kernel, launch);
    EXPECT_EQ(gpu.failure, "");
    expect_alike(summaries_of(file, kernel, cpu, true), summaries_of(file, kernel, gpu, true));
    const char* record = std::getenv("PHASOR_RECORD");
    for (const auto& [name, text] : record ? summaries_of(file, kernel, gpu, false) : Summaries()) {
      std::ofstream(record, std::ios::app) << fmt::format("{} {}\n", name, text);
      stored_[name] = text;
    }
  }

  static Summaries read_stored() {
    Summaries all;
    const std::string text = sample("gpu-results.txt");
    for (const std::string_view line : lines_of(text))
      all[std::string(line.substr(0, line.find(' ')))] = line.substr(line.find(' ') + 1);
    return all;
  }

  CudaStatus gpu_ = probe_cuda();
  Workers workers_{test::phasor_program()};
  Summaries stored_ = read_stored();
};

TEST_F(Oracle, EveryExampleAndExerciseWithoutAMistake) {
  for (const Example& each : examples()) {
    compare(each.name, each.source, {"count", "one_too_many", "wild_pointer", "endless_loop", "reverse", "tally"});
    if (each.is_exercise())
      compare("answers/" + each.name, settings_lines(each.source) + sample("answers/" + each.name + ".cu"));
  }
}

TEST_F(Oracle, EachKindOfInstruction) { compare("kernels/instructions", sample("kernels/instructions.cu")); }
TEST_F(Oracle, ThreadsThatWorkTogether) { compare("kernels/cooperation", sample("kernels/cooperation.cu")); }
TEST_F(Oracle, CallsStructsVariablesAndTextures) { compare("kernels/language", sample("kernels/language.cu")); }
TEST_F(Oracle, TheToolkitsLibraries) { compare("kernels/libraries", sample("kernels/libraries.cu")); }

class RandomKernels : public Oracle, public ::testing::WithParamInterface<unsigned> {};

TEST_P(RandomKernels, FiftyGiveTheGpusBits) {
  std::string text = test::random_kernels_prelude();
  for (unsigned seed = GetParam(); seed < GetParam() + 50; ++seed) text += test::random_kernel(seed);
  compare("random", text);
}

INSTANTIATE_TEST_SUITE_P(Oracle, RandomKernels, ::testing::Values(0U, 50U, 100U, 150U));

}  // namespace
}  // namespace phasor::lab
