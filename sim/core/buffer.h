#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "sim/core/processor.h"

namespace phasor {

// An array in a processor's memory, zero at first. The processor must outlive it.
template <class T>
class Buffer {
 public:
  explicit Buffer(Processor& processor, std::size_t size = 0) : memory_(nullptr, Release{&processor}) { reset(size); }

  [[nodiscard]] T* data() const { return size_ > 0 ? memory_.get() : nullptr; }
  [[nodiscard]] std::size_t size() const { return size_; }

  // Leaves the contents undefined.
  void resize(std::size_t size) {
    if (size > capacity_) {
      memory_.reset();
      size_ = capacity_ = 0;
      memory_.reset(static_cast<T*>(processor().allocate(size * sizeof(T))));
      capacity_ = size;
    }
    size_ = size;
  }

  void reset(std::size_t size) {
    resize(size);
    if (size > 0) processor().zero(data(), size * sizeof(T));
  }

  void assign(std::span<const T> values) {
    resize(values.size());
    write(0, values);
  }

  void write(std::size_t offset, std::span<const T> values) {
    if (!values.empty()) processor().copy(data() + offset, values.data(), values.size_bytes());
  }

  // `whole` is as large as this. Only `rows` runs of `count` values are taken from it, the first at `offset`.
  void write_rows(std::span<const T> whole, std::size_t offset, std::size_t count, std::size_t rows,
                  std::size_t pitch) {
    if (count * rows > 0)
      processor().copy_rows(data() + offset, &whole[offset], count * sizeof(T), rows, pitch * sizeof(T));
  }

  [[nodiscard]] std::vector<T> read(std::size_t offset, std::size_t count) const {
    std::vector<T> values(count);
    if (count > 0) processor().copy(values.data(), data() + offset, count * sizeof(T));
    processor().finish();
    return values;
  }

  [[nodiscard]] std::vector<T> read() const { return read(0, size_); }

 private:
  struct Release {
    Processor* processor;
    void operator()(T* memory) const { processor->release(memory); }
  };

  [[nodiscard]] Processor& processor() const { return *memory_.get_deleter().processor; }

  std::unique_ptr<T, Release> memory_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace phasor
