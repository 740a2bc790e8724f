#pragma once

#include <memory>
#include <string>

#include "sim/core/processor.h"
#include "sim/fractal/deep/perturbation.h"
#include "sim/fractal/formula/formula.h"
#include "sim/fractal/job.h"

// Each way to iterate a job, on each processor.
namespace phasor::fractal {

enum class Precision { single, full, perturbed };

void iterate_on_cpu(ThreadPool& threads, const Job& job, Precision precision);
void iterate_on_cpu(ThreadPool& threads, const Job& job, const Formula& formula);

void iterate_on_gpu(Processor& processor, const Job& job, Precision precision);
void iterate_on_gpu(Processor& processor, const Job& job, const Perturbation& perturbation);
// The benchmark's baseline, which writes only counts.
void iterate_with_a_block_per_pixel(Processor& processor, const Job& job);

// A formula's CUDA, compiled and loaded.
class FormulaKernel {
 public:
  FormulaKernel() = default;
  virtual ~FormulaKernel() = default;
  FormulaKernel(const FormulaKernel&) = delete;
  FormulaKernel& operator=(const FormulaKernel&) = delete;

  virtual void iterate(const Job& job) const = 0;
};

std::unique_ptr<FormulaKernel> load_formula_kernel(Processor& processor, const std::string& source);

}  // namespace phasor::fractal
