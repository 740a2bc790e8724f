#include "sim/core/expression.h"

#include <gtest/gtest.h>

#include <random>

#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/core/thread_pool.h"

namespace phasor {
namespace {

double value(const std::string& text, Dimension dimension) {
  return Expression(text).evaluate_as(dimension, {.values = {{"gap", {4e-6, kLength}}, {"λ", {2e-6, kLength}}}});
}

TEST(Expression, UnitsGiveExactlyTheSiValue) {
  for (const char* text : {"1.5 um", "1.5 µm", "1.5μm", "1500 nm", "1.5e-6", "0.15e-3 cm", " +1.5\u00a0um "})
    EXPECT_EQ(value(text, kLength), 1.5e-6) << text;
  EXPECT_EQ(value("2.4GHz", kFrequency), 2.4e9);
  EXPECT_EQ(value("2.4 Ghz", kFrequency), 2.4e9);
  EXPECT_EQ(value("1 MHz", kFrequency) / value("1 mHz", kFrequency), 1e9);
  EXPECT_EQ(value("5 mS/m", kConductivity), 5e-3);
  EXPECT_EQ(value("−30°", kAngle), -30);
  EXPECT_NEAR(value("0.5 rad", kAngle), 28.64789, 1e-5);
}

TEST(Expression, ArithmeticHasTheUsualPrecedence) {
  EXPECT_EQ(value("-2^2 + 12 / 3 / 2 * (1 + 2)", kNumber), 2);
  EXPECT_EQ(value("2^3^2", kNumber), 512);
  EXPECT_DOUBLE_EQ(value("gap / 2 + 1 um", kLength), 3e-6);
  EXPECT_DOUBLE_EQ(value("8 um/2", kLength), 4e-6);
  EXPECT_DOUBLE_EQ(value("asin(λ / gap)", kAngle), 30);
  EXPECT_DOUBLE_EQ(value("sin(30 deg) + sin(pi / 2)", kNumber), 1.5);
  EXPECT_DOUBLE_EQ(value("c / 3 m", kFrequency), 299792458.0 / 3);
}

TEST(Expression, MistakesNameTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases{{"1,5 um", "decimal comma"},
                                                               {"3 GHz", "a length"},
                                                               {"gpa / 2", "did you mean 'gap'"},
                                                               {"1 um + 1 s", "cannot be combined"},
                                                               {"2 gap", "write *"},
                                                               {"(1 + 2", "closing bracket"},
                                                               {"1 / 0", "finite"},
                                                               {"1e999", "too large"},
                                                               {"", "needs a number"},
                                                               {"20 NM", "keep their case"},
                                                               {"sqr(4)", "did you mean 'sqrt'"},
                                                               {std::string(100, '(') + "1", "nested"}};
  for (const auto& [text, cause] : cases) {
    try {
      ADD_FAILURE() << text << " gave " << value(text, kLength);
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

TEST(Expression, ShownQuantitiesReadBack) {
  std::mt19937 random(1);
  for (int i = 0; i < 500; ++i) {
    const double original =
        (i % 2 == 0 ? 1 : -1) * std::pow(10.0, std::uniform_real_distribution<double>(-20, 20)(random));
    for (const Dimension dimension : {kNumber, kLength, kTime, kFrequency, kAngle, kConductivity, kSpeed}) {
      EXPECT_NEAR(value(format_quantity(original, dimension, 7), dimension) / original, 1, 1e-6)
          << format_quantity(original, dimension, 7);
    }
  }
}

TEST(Text, ALongQuoteShowsThatItWasCut) {
  EXPECT_EQ(in_quotes(std::string(60, 'a')), "'" + std::string(60, 'a') + "'");
  EXPECT_EQ(in_quotes(std::string(61, 'a')), "'" + std::string(60, 'a') + "…'");
}

TEST(Threads, DoEachTaskOnceAndOutliveAFailure) {
  ThreadPool pool(3);
  EXPECT_THROW(pool.run(9, [](int /*task*/, int /*worker*/) { throw InputError("no"); }), InputError);
  std::vector<int> done(100);
  pool.run(100, [&](int task, int /*worker*/) { ++done[task]; });
  EXPECT_EQ(done, std::vector<int>(100, 1));
}

}  // namespace
}  // namespace phasor
