// The device functions that guarded PTX calls. The build compiles them to PTX, which is linked into each kernel.
// A `site` numbers the place in that kernel, and `spaces` are the bits of those that the access may reach.
#include "sim/lab/guard/runtime.h"
#include "sim/lab/trace.h"

using phasor::lab::FaultReport;
using phasor::lab::Region;
using phasor::lab::TraceTarget;
using Word = unsigned long long;

namespace {

constexpr unsigned kAnySpace = ~0U;
constexpr unsigned kGlobalSpace = phasor::lab::bit_of(phasor::lab::ptx::Space::global);

// malloc gives blocks at multiples of 16 bytes, from a heap of 8 MB. The heap's map has a word for each 16: its
// address, plus one less than the number of its bytes that are in use. The map wraps at twice the heap's size.
constexpr Word kGranule = 16;
constexpr Word kGranules = Word{1} << 20U;
constexpr Word kBlockStart = Word{1} << 63U;

__device__ __forceinline__ Word thread_number() {
  const Word block = (Word{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ __forceinline__ Word& map_entry(Word* map, Word address) { return map[address / kGranule % kGranules]; }

// The bytes from this address on that are certainly there.
__device__ __forceinline__ Word room_at(const Region* list, Word address, unsigned spaces) {
  for (const Region* region = list; region; region = region->next) {
    if (region->space != Region::kHeap) {
      if ((region->space & spaces) != 0 && address - region->start < region->bytes)
        return region->bytes - (address - region->start);
    } else if ((spaces & kGlobalSpace) != 0) {
      Word* map = reinterpret_cast<Word*>(region->start);  // NOLINT(performance-no-int-to-ptr)
      Word end = address;
      // Two granules hold the widest access.
      for (int i = 0; i < 2; ++i) {
        const Word last = map_entry(map, end) & ~kBlockStart;
        if (last != 0 && last / kGranule == end / kGranule && last >= end) end = last + 1;
      }
      if (end > address) return end - address;
    }
  }
  return 0;
}

// A string literal would get the same name in the PTX as one of the user's.
template <class... Letters>
__device__ __forceinline__ bool is_one_of(char letter, Letters... letters) {
  return ((letter == letters) || ...);
}

}  // namespace

extern "C" {

__device__ FaultReport phasor_guard_report;
__device__ TraceTarget phasor_guard_trace;
__device__ Word phasor_guard_heap[kGranules];  // NOLINT(modernize-avoid-c-arrays)

// Reports a mistake, and ends the thread. The others do not wait for it at a barrier.
__device__ __noinline__ void phasor_guard_stop(unsigned site, Word value) {
  FaultReport& report = phasor_guard_report;
  Word launch = 0;
  asm volatile("mov.u64 %0, %%gridid;" : "=l"(launch));
  const Word first = atomicCAS(&report.launch, 0, ++launch);
  const Word rank = (FaultReport::kTopRank - min(thread_number(), Word{FaultReport::kTopRank - 1}))
                    << FaultReport::kFactBits;
  if ((first == 0 || first == launch) && atomicMax(&report.site, rank | site) < rank) {
    for (Word& part : report.value) {
      atomicMax(&part, rank | (value & FaultReport::kFactMask));
      value >>= FaultReport::kFactBits;
    }
  }
  asm volatile("exit;");
}

// For an address whose array is not known.
__device__ __noinline__ void phasor_guard_check(unsigned site, const Region* list, Word address, unsigned bytes,
                                                unsigned spaces) {
  if ((address & (bytes - 1)) != 0 || room_at(list, address, spaces) < bytes) phasor_guard_stop(site, address);
}

__device__ __noinline__ void phasor_guard_check_string(unsigned site, const Region* list, const char* text) {
  for (Word room = 0; text; ++text, --room) {
    const auto address = reinterpret_cast<Word>(text);
    if (room == 0) room = room_at(list, address, kAnySpace);
    if (room == 0) phasor_guard_stop(site, address);
    if (*text == 0) return;
  }
}

// The driver's printf reads the format, the values that it names, and the strings among those.
__device__ __noinline__ void phasor_guard_check_printf(unsigned site, const Region* list, const char* format,
                                                       Word values) {
  phasor_guard_check_string(site, list, format);
  bool lost = false;  // after a conversion that the driver may read in some other way
  const auto take = [&](unsigned bytes) {
    values = (values + bytes - 1) / bytes * bytes + bytes;
    if (!lost) phasor_guard_check(site, list, values - bytes, bytes, kAnySpace);
    return values - bytes;
  };
  while (format && *format != 0) {
    if (*format++ != '%') continue;
    int longs = 0;
    for (; (*format >= '0' && *format <= '9') || is_one_of(*format, '-', '+', ' ', '#', '.', '*', 'h', 'l'); ++format) {
      if (*format == '*') take(sizeof(int));
      longs += *format == 'l' ? 1 : 0;
    }
    if (*format == 's') {
      if (lost) phasor_guard_stop(site, 0);
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      phasor_guard_check_string(site, list, *reinterpret_cast<const char**>(take(sizeof(char*))));
    } else if (is_one_of(*format, 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G', 'p')) {
      take(sizeof(double));
    } else if (is_one_of(*format, 'c', 'd', 'i', 'o', 'u', 'x', 'X')) {
      take(longs > 1 ? sizeof(long long) : (longs == 1 ? PHASOR_LONG_BYTES : sizeof(int)));
    } else if (*format == '%') {
      ++format;
    } else {
      lost = true;
    }
  }
}

__device__ __noinline__ void* phasor_guard_malloc(Word bytes) {
  void* block = malloc(max(bytes, Word{1}));
  const auto start = reinterpret_cast<Word>(block);
  for (Word at = 0; block && at < max(bytes, Word{1}); at += kGranule) {
    const Word last = start + min(at + kGranule, max(bytes, Word{1})) - 1;
    map_entry(phasor_guard_heap, last) = last | (at == 0 ? kBlockStart : 0);
  }
  return block;
}

__device__ __noinline__ void phasor_guard_check_free(unsigned site, Word address) {
  if (address == 0) return;
  Word& first = map_entry(phasor_guard_heap, address);
  const Word entry = first;
  // Of two threads that free one block, only one may go on.
  if (address % kGranule != 0 || (entry & kBlockStart) == 0 || (entry ^ kBlockStart) / kGranule != address / kGranule ||
      atomicCAS(&first, entry, 0) != entry)
    phasor_guard_stop(site, address);
  for (address += kGranule; map_entry(phasor_guard_heap, address) / kGranule == address / kGranule; address += kGranule)
    map_entry(phasor_guard_heap, address) = 0;
  __threadfence();  // before another thread is given the block
}

// Notes this thread as the writer of some bytes. `marks` are set in a note that already had another's number.
__device__ __noinline__ void phasor_guard_note_write(Word address, unsigned bytes, unsigned marks) {
  const TraceTarget& trace = phasor_guard_trace;
  const Word offset = address - reinterpret_cast<Word>(trace.first);
  if (offset >= trace.bytes) return;
  const auto number = static_cast<unsigned>(thread_number() + 1);
  for (Word at = offset >> trace.shift; at <= (offset + bytes - 1) >> trace.shift; ++at) {
    const unsigned old = atomicExch(&trace.notes[at], number);
    if (old != 0 && old != number) atomicOr(&trace.notes[at], marks);
  }
}

}  // extern "C"
