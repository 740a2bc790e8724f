#include "app/lab/example_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>

#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::lab {
namespace {

using Arguments = std::vector<Array>;

float real(const Array& array, std::size_t index = 0, int lane = 0) {
  return static_cast<float>(array.at(index, lane));
}

// How many elements a kernel that takes n as its last argument should set.
std::size_t reach(const Arguments& arguments, const Array& out) {
  const bool has_n = arguments.back().shape.empty() && arguments.back().element.kind == 'i';
  return std::min({out.count(), arguments[0].count(),
                   has_n ? static_cast<std::size_t>(std::max(0.0L, arguments.back().at(0))) : out.count()});
}

void scale(Arguments& all, const LaunchShape& /*layout*/) {
  for (std::size_t i = 0, n = reach(all, all[1]); i < n; ++i) all[1].set(i, real(all[0], i) * real(all[2]));
}

void number(Arguments& all, const LaunchShape& /*layout*/) {
  for (std::size_t i = 0, n = reach(all, all[0]); i < n; ++i) all[0].set(i, i + 1);
}

void julia(Arguments& all, const LaunchShape& /*layout*/) {
  Array& pixels = all[0];
  const auto half_width = static_cast<float>(pixels.width()) / 2;
  const auto half_height = static_cast<float>(pixels.height()) / 2;
  const std::complex<float> c(real(all[3]), real(all[4]));
  for (std::size_t i = 0; i < pixels.count(); ++i) {
    const std::size_t row = i / pixels.width();
    std::complex<float> z(static_cast<float>(i % pixels.width()) - half_width, half_height - static_cast<float>(row));
    z *= 1.6F / half_width;
    int n = 0;
    for (; n < 100 && std::norm(z) < 4; ++n) z = z * z + c;
    for (int lane = 0; const int shade : {n * n / 40, 2 * n, 50 + 2 * n, 255}) pixels.set(i, shade, lane++);
  }
}

// In the textbook's order: all of H, and then all of E.
void yee(Arguments& all, const LaunchShape& /*layout*/) {
  const std::size_t width = all[0].width();
  const std::size_t height = all[0].height();
  Array next = all[0];
  for (std::size_t y = 0; y + 1 < height; ++y) {
    for (std::size_t i = y * width; i + 1 < (y + 1) * width; ++i) {
      next.set(i, real(next, i, 1) - (real(next, i + width) - real(next, i)) / 2, 1);
      next.set(i, real(next, i, 2) + (real(next, i + 1) - real(next, i)) / 2, 2);
    }
  }
  for (std::size_t y = 1; y + 1 < height; ++y) {
    for (std::size_t i = y * width + 1; i + 1 < (y + 1) * width; ++i) {
      const float curl = real(next, i, 2) - real(next, i - 1, 2) - real(next, i, 1) + real(next, i - width, 1);
      const float time = (real(all[4]) - 90) / 40;
      const bool source = y == height / 2 && i % width == width / 3;
      next.set(i, real(next, i) + curl / 2 + (source ? std::sin(10 * time) * std::exp(-time * time) : 0));
    }
  }
  all[1] = next;
}

void block_sums(Arguments& all, const LaunchShape& layout) {
  const auto block = static_cast<std::size_t>(layout.block.x);
  const std::size_t n = reach(all, all[0]);
  for (std::size_t i = 0; i < n && i / block < all[1].count(); ++i)
    all[1].set(i / block, all[0].at(i) + (i % block == 0 ? 0 : all[1].at(i / block)));
}

void gather(Arguments& all, const LaunchShape& /*layout*/) {
  const std::size_t n = reach(all, all[1]);
  const auto stride = static_cast<std::size_t>(std::max(0.0L, all[2].at(0)));
  for (std::size_t i = 0; i < n; ++i) all[1].set(i, all[0].at(i * stride % n));
}

void count_threads(Arguments& all, const LaunchShape& layout) {
  all[0].set(0, std::min<long double>(all[0].at(0) + layout.threads(), INT32_MAX));
}

struct Verifier {
  std::string_view name;
  std::string_view types;  // of the kernel's parameters
  void (*step)(Arguments& all, const LaunchShape& layout);
  double tolerance = 0;
  double strays = 0;  // the share of elements that rounding may send anywhere
};

constexpr auto kReferences = std::to_array<Verifier>({
    {"scale", "const float*;float*;float;", scale},
    {"scale", "const float*;float*;float;int;", scale},
    {"number", "int*;int;", number},
    {"julia", "uchar4*;int;int;float;float;", julia, 0, 0.01},
    {"yee", "const float3*;float3*;int;int;int;", yee, 1e-4},
    {"sum", "const int*;int*;int;", block_sums},
    {"gather", "const float*;float*;int;int;", gather},
    {"count", "int*;", count_threads},
});

Arguments on_the_host(const Verifier& reference, Launch launch) {
  Arguments all = std::move(launch.arguments);
  for (std::int64_t step = 0; step < launch.steps; ++step) {
    for (const std::size_t i : launch.counters) all[i].set(0, launch.first_step + step);
    reference.step(all, launch.layout);
    for (std::size_t i = 1; i < launch.swapped.size(); ++i)
      std::swap(all[launch.swapped[i - 1]], all[launch.swapped[i]]);
  }
  return all;
}

}  // namespace

Expected example_result(const std::string& name, const Kernel& kernel, const Launch& launch) {
  constexpr double kMostWork = 2e8;
  std::string types;
  for (const Parameter& parameter : kernel.parameters) types += parameter.is_variable() ? "" : parameter.type + ";";
  for (const Verifier& reference : kReferences) {
    if (reference.name != name || reference.types != types) continue;
    if (static_cast<double>(launch.steps) * static_cast<double>(launch.arguments[0].count()) > kMostWork)
      throw InputError("That is too many steps for the host to check.");
    Launch own = launch;
    own.arguments.resize(kernel.slots.size());
    return {on_the_host(reference, std::move(own)), reference.tolerance, reference.strays};
  }
  if (std::ranges::none_of(kReferences, [&](const Verifier& each) { return each.name == name; }))
    throw InputError(
        fmt::format("--verify names {}, but there is no such kernel without arguments of its own.", in_quotes(name)));
  throw InputError("The host has no such check for a kernel with these parameters; remove --verify from its //> line.");
}

}  // namespace phasor::lab
