#pragma once

#include <memory>
#include <string>

#include "sim/core/processor.h"
#include "sim/fractal/deep/perturbation.h"
#include "sim/fractal/formula/formula.h"
#include "sim/fractal/precision.h"
#include "sim/fractal/slice.h"

// Each way to do a job, on each processor. To *iterate* is the quick first pass: it takes the job's rows to its limit
// and keeps no orbit. To *follow* is to take a slice of orbits some way further, watching for cycles.
namespace phasor::fractal {

void iterate_on_cpu(ThreadPool& threads, const Job& job, Precision precision);
// With no formula, it is z² + c.
void follow_on_cpu(ThreadPool& threads, const Job& job, const Slice& slice, const Formula* formula);
void follow_on_cpu(ThreadPool& threads, const Job& job, const Slice& slice, const Perturbation<double>& view);
void follow_on_cpu(ThreadPool& threads, const Job& job, const Slice& slice, const Perturbation<FloatPair>& view);

void iterate_on_gpu(Processor& processor, const Job& job, Precision precision);
void follow_on_gpu(Processor& processor, const Job& job, const Slice& slice);
void follow_on_gpu(Processor& processor, const Job& job, const Slice& slice, const Perturbation<double>& view);
void follow_on_gpu(Processor& processor, const Job& job, const Slice& slice, const Perturbation<FloatPair>& view);
// The benchmark's baseline, which writes only counts.
void iterate_with_a_block_per_pixel(Processor& processor, const Job& job);

// How many times a second a whole card does the arithmetic of a perturbed iteration, in each type of number.
struct Pace {
  double single = 0;
  double full = 0;
  double pairs = 0;
};

Pace measure_pace(Processor& processor);

// A formula's CUDA, compiled and loaded. It does whichever of the two its source was written for.
class FormulaKernel : NonCopyable {
 public:
  virtual ~FormulaKernel() = default;

  virtual void iterate(Job job) const = 0;
  virtual void follow(Job job, Slice slice) const = 0;
};

std::unique_ptr<FormulaKernel> load_formula_kernel(Processor& processor, const std::string& source);

}  // namespace phasor::fractal
