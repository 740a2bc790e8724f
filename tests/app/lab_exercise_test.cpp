#include <cstring>

#include "app/scene/files/files.h"
#include "sim/core/text.h"
#include "tests/support/lab.h"

namespace phasor::lab {
namespace {

Finished mark_command(const std::string& exercise, const std::string& answers) {
  test::Process process({test::phasor_program(), "mark", exercise, answers});
  const int status = process.wait();
  return {status, process.out() + process.err()};
}

TEST_F(Lab, EachOfTwelveExercisesHasAnAnswerAndStartsAsNone) {
  EXPECT_EQ(std::ranges::count_if(examples(), &Example::is_exercise), 12);
  for (const Example& each : examples()) {
    if (!each.is_exercise()) continue;
    io::write_file(folder / "answer.cu", sample("answers/" + each.name + ".cu"));
    io::write_file(folder / "start.cu", each.source);
    const Finished run = mark_command(each.name, folder / "");
    EXPECT_TRUE(run.says("\"answer.cu\",right,")) << run.text;
    EXPECT_TRUE(run.says("\"start.cu\",wrong,") || run.says("\"start.cu\",slow,") || run.says("\"start.cu\",mistake,"))
        << run.text;
  }
}

TEST_F(Lab, ATeachersExerciseMarksAFolderWhateverItsFilesSay) {
  const std::string lines =
      "//> twice --grid 1 --block 64 in=random:64 out=zeros:64 --verify slowly --budget conflicts=0, sectors=16\n";
  const auto kernel = [](const char* body) {
    return fmt::format("__global__ void twice(const int* x, int* y) {{ int t = threadIdx.x; {} }}\n", body);
  };
  const std::string sheet =
      "/// Twice\n" + lines +
      "__global__ void twice(const int* in, int* out) {}\n"
      "__global__ void slowly(const int* in, int* out) { for (int i = 0; i < 64; ++i) out[i] = 2 * in[i]; }\n";
  io::write_file(folder / "class/sheet.cu", sheet);
  const Array seen = run_text(sheet).arguments.at(0);
  std::string known = "const int known[] = {";
  for (std::size_t i = 0; i < 64; ++i) known += seen.text(i) + ",";
  for (const auto& [file, text] : std::vector<std::pair<std::string, std::string>>{
           {"a/Zoë, \"B\".CU",
            "\xEF\xBB\xBF//> twice --grid 2 --block 32\r\n" + kernel("t += 32 * blockIdx.x; y[t] = x[t] + x[t];")},
           {"=b.cu", "//> twice --budget sectors=999 --verify twice\n" +
                         kernel("if (t == 0) for (; t < 64; ++t) y[t] = 2 * x[t];")},
           {"c.cu", kernel((known + "}; y[t] = 2 * known[t];").c_str())},
           {"d.cu", kernel("y[t + 1] = 0;")},
           {"e.cu", kernel("oops")},
           {"f.cu", "__global__ void other() {}"},
           {"g.cu", kernel("t += 16 * blockIdx.x; y[t] = 2 * x[t];") + "int main() { twice<<<4, 16>>>(0, 0); }"},
           {"._c.cu", "\1\2"}})
    io::write_file(folder / ("class/" + (test::kOnLinux || file[0] != 'a' ? file : "a/Zoë.CU")), text);
  const Finished run = mark_command(folder / "class/sheet.cu", folder / "class");
  const std::vector<std::string_view> rows = lines_of(run.text);
  const Strings starts{"file,result,sectors,bank_conflicts,atomics,remark",
                       "\"'=b.cu\",slow,128,0,0,",
                       test::kOnLinux ? R"("a/Zoë, ""B"".CU",right,16,0,0,)" : "\"a/Zoë.CU\",right",
                       "\"c.cu\",wrong,,,,",
                       R"("d.cu",mistake,,,,"The kernel wrote past)",
                       R"("e.cu",error,,,,"line 1: error)",
                       R"("f.cu",error,,,,"It has no kernel twice)",
                       "\"g.cu\",right"};
  ASSERT_EQ(rows.size(), starts.size()) << run.text;
  for (std::size_t i = 0; i < rows.size(); ++i) EXPECT_TRUE(rows[i].starts_with(starts[i])) << rows[i];
  EXPECT_EQ(mark_command(folder / "class/d.cu", folder / "class").status, 2);
  for (const auto& [right, wrong, told] :
       {std::tuple("verify slowly", "verify slowli", "no such kernel"), {"i < 64", "i < 65", "since slowly failed"}}) {
    io::write_file(folder / "broken.cu", std::string(sheet).replace(sheet.find(right), std::strlen(right), wrong));
    const Finished refusal = mark_command(folder / "broken.cu", folder / "class");
    EXPECT_TRUE(refusal.status == 2 && refusal.says(told) && !refusal.says("g.cu")) << refusal.text;
  }
  EXPECT_TRUE(kernel_command({folder / "class/sheet.cu"}).says("Differs from the result of slowly"));
}

}  // namespace
}  // namespace phasor::lab
