#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/lab/array.h"
#include "sim/lab/host/reader.h"

// The functions of C++, CUDA and Python that have a bearing on a launch. Each finder returns null for any other.
namespace phasor::lab::host {
namespace {

using Contents = Buffer::Contents;

constexpr double kTyped = 32;  // for what the program would ask its user

Cell call_arithmetic(const Call& call) {
  if (!call.is(" ceil ceilf floor floorf round sqrt sqrtf log2 log2f abs pow powf min max fmin fmax ceil_div "))
    return nullptr;
  const std::optional<double> a = call.argument(0)->number;
  const std::optional<double> b = call.argument(call.arguments.size() - 1)->number;
  if (!a || !b) return unknown();
  const auto is = [&](std::string_view part) { return call.name.find(part) != std::string::npos; };
  if (is("min") || is("max") || is("abs")) {
    const double chosen = is("abs") ? std::abs(*a) : (is("min") ? std::min(*a, *b) : std::max(*a, *b));
    return number(chosen, call.arguments[0]->is_whole);
  }
  double value = is("ceil") ? std::ceil(*a) : (is("floor") ? std::floor(*a) : std::round(*a));
  if (is("div")) return *b == 0 ? unknown() : number(std::ceil(*a / *b));
  if (is("sqrt")) value = std::sqrt(*a);
  if (is("log2")) value = std::log2(*a);
  if (is("pow")) value = std::pow(*a, *b);
  return std::isfinite(value) ? number(value, false) : unknown();
}

Contents contents_like(const Cell& value) {
  return value->number == 0.0 ? Contents::zeros : (value->number == 1.0 ? Contents::ones : Contents::other);
}

std::optional<double> product_of(const Cell& a, const Cell& b) {
  return a->number && b->number ? std::optional(*a->number * *b->number) : std::nullopt;
}

// dim3, make_float2 and their kin.
Cell make_triple(const Call& call) {
  if (call.arguments.size() == 1 && !call.arguments[0]->members.empty()) return copy_of(call.arguments[0]);
  Cell triple = unknown();
  for (std::size_t i = 0; const char* axis : {"x", "y", "z", "w"}) {
    triple->members[axis] =
        i < call.arguments.size() ? converted(call.arguments[i], call.name == "dim3" ? "int" : "auto") : number(1);
    ++i;
  }
  return triple;
}

Cell call_containers(const Call& call) {
  Cell first = call.argument(0);
  if (call.is(" malloc ")) return with_buffer({.bytes = first->number});
  if (call.is(" calloc "))
    return with_buffer({.bytes = product_of(first, call.argument(1)), .contents = Contents::zeros});
  if (call.name.find("vector") != std::string::npos && !call.object) {
    if (first->buffer) return with_buffer(*first->buffer);
    return with_buffer({.shape = first->numbers(),
                        .contents = call.arguments.size() > 1 ? contents_like(call.arguments[1]) : Contents::unset});
  }
  if (call.is(" strlen ")) {
    const std::vector<double> letters = first->buffer ? first->buffer->values : std::vector<double>();
    return number(letters.empty() ? kTyped / 2 : static_cast<double>(std::ranges::find(letters, 0) - letters.begin()));
  }
  if (call.is(" raw_pointer_cast reinterpret_cast const_cast move ")) return first;
  if (!call.object || !call.object->buffer) return nullptr;
  Buffer& buffer = *call.object->buffer;
  if (call.is(" resize ")) buffer.shape = first->numbers();
  if (call.is(" push_back emplace_back ")) buffer = {.contents = Contents::other};
  if (call.is(" size nbytes ")) {
    const std::optional<double> count = buffer.shape.empty() ? std::nullopt : buffer.count(1);
    return count ? number(*count) : unknown();
  }
  return nullptr;
}

void copy_contents(const Cell& to, const Cell& from) {
  if (!to->buffer) return;
  Buffer& buffer = *to->buffer;
  buffer.values = from->buffer ? from->buffer->values : from->numbers();
  buffer.contents = from->buffer ? from->buffer->contents : (from->number ? Contents::listed : Contents::other);
  if (buffer.contents == Contents::unset) buffer.contents = Contents::other;
}

// The first member of that name, however deep.
Cell find_member(const Cell& cell, const std::string& name) {
  if (cell->members.contains(name)) return cell->members.at(name);
  for (const auto& [key, member] : cell->members) {
    if (Cell found = find_member(member, name); found->is_known()) return found;
  }
  return unknown();
}

Cell make_texture(const Cell& resource, const Cell& description) {
  Cell memory = find_member(resource, "devPtr");
  if (!memory->buffer) memory = find_member(resource, "array");
  Buffer buffer = memory->buffer ? *memory->buffer : Buffer{.contents = Contents::other};
  const std::optional<double> width = find_member(resource, "width")->number;
  const std::optional<double> height = find_member(resource, "height")->number;
  if (width && height) buffer.shape = {*height, *width};
  if (description->member("filterMode")->text == "cudaFilterModeLinear") buffer.sampling += ",linear";
  if (description->member("normalizedCoords")->number == 1.0) buffer.sampling += ",normalized";
  const std::string& edge = description->member("addressMode")->member("[]")->text;
  if (edge.ends_with("Wrap")) buffer.sampling += ",wrap";
  if (edge.ends_with("Mirror")) buffer.sampling += ",mirror";
  if (edge.ends_with("Border")) buffer.sampling += ",border";
  return with_buffer(std::move(buffer));
}

// From such as zeros((3, 4)), randn(3, 4) or randint(0, 9, size=12).
Cell make_array(const Call& call) {
  Buffer buffer{.contents = call.name.starts_with("zeros") || call.name.starts_with("empty")
                                ? Contents::zeros
                                : (call.name.starts_with("ones") ? Contents::ones : Contents::other)};
  if (call.is(" arange ")) buffer.contents = Contents::range;
  const Cell first = call.argument(0);
  buffer.shape = first->buffer ? first->buffer->shape : first->numbers();
  if (call.is(" rand randn ")) buffer.shape = Value{.items = call.arguments}.numbers();
  if (call.is(" randint uniform normal linspace ")) buffer.shape = call.argument(2)->numbers();
  const std::optional<double> start = first->number;
  const std::optional<double> stop = call.argument(1)->number;
  if (call.is(" arange ") && start && stop) buffer.shape = {*stop - *start};
  return with_buffer(std::move(buffer));
}

}  // namespace

Cell Reader::make_call(const Call& call) {
  if (const auto own = functions_.find(call.name); own != functions_.end()) return enter(own->second, call);
  for (const Cell& argument : call.arguments) {
    if (call.is(" scanf scanf_s ") && !argument->type.empty()) argument->is_address = true;
  }
  if (call.name == "dim3" || call.name.starts_with("make_")) return make_triple(call);
  if (call.is(" static_cast ") && !call.template_arguments.empty())
    return call.argument(0)->number ? converted(call.argument(0), call.template_arguments[0]) : call.argument(0);
  if (Element::named(call.name) || call.is(" size_t ")) return converted(call.argument(0), call.name);
  if (call.is(" atoi atol stoi stol stoul strtol strtoul input ")) return number(kTyped);
  Cell result = call_arithmetic(call);
  if (!result) result = call_containers(call);
  if (!result) result = call_cuda(call);
  if (!result) result = call_python(call);
  if (result) return result;

  // It may fill in whatever it is given.
  for (const Cell& argument : call.arguments) {
    if (argument->buffer && !call.is(" printf free cudaFree ")) argument->buffer->note(Contents::other);
    if (std::exchange(argument->is_address, false) && argument->is_whole && size_of(argument->type) <= 8.0 &&
        size_of(argument->type))
      argument->number = kTyped;
  }
  result = unknown();
  result->type = call.name;  // as of a functor
  result->items = call.arguments;
  for (const std::string& each : call.template_arguments)
    result->type += (&each == call.template_arguments.data() ? "<" : ", ") + each;
  if (!call.template_arguments.empty()) result->type += ">";
  if (call.object || std::islower(static_cast<unsigned char>(call.name[0])) != 0) result->items.clear();
  return result;
}

Cell Reader::call_cuda(const Call& call) {
  const Cell first = call.argument(0);
  const auto allocate = [&](Buffer buffer) { first->buffer = with_buffer(std::move(buffer))->buffer; };
  if (call.is(" cudaMalloc cudaMallocManaged cudaMallocHost cudaHostAlloc cudaMallocAsync ")) {
    allocate({.bytes = call.argument(1)->number});
  } else if (call.is(" cudaMallocPitch ")) {
    allocate({.bytes = product_of(call.argument(2), call.argument(3))});
    call.argument(1)->number = call.argument(2)->number;
  } else if (call.is(" cudaMallocArray ")) {
    const double rows = std::max(1.0, call.argument(3)->number.value_or(1));
    allocate({.shape = Value{.items = {number(rows), call.argument(2)}}.numbers()});
  } else if (call.is(" cudaHostGetDevicePointer ")) {
    first->buffer = call.argument(1)->buffer;
  } else if (call.is(" cudaMemcpy cudaMemcpyAsync memcpy cudaMemcpy2D cudaMemcpyToArray cudaMemcpy2DToArray ")) {
    copy_contents(first, call.argument(call.name.ends_with("Array") ? 3 : (call.name.ends_with("2D") ? 2 : 1)));
  } else if (call.is(" cudaMemset cudaMemsetAsync memset ")) {
    if (first->buffer) first->buffer->contents = call.argument(1)->number == 0.0 ? Contents::zeros : Contents::other;
  } else if (call.is(" cudaMemcpyToSymbol cudaMemcpyToSymbolAsync ")) {
    symbols[first->text] = copy_of(call.argument(1), true);
  } else if (call.is(" cudaCreateTextureObject ")) {
    first->buffer = make_texture(call.argument(1), call.argument(2))->buffer;
  } else if (call.is(" cudaGetDeviceProperties ")) {
    first->members = {
        {"maxThreadsPerBlock", number(1024)}, {"warpSize", number(32)}, {"multiProcessorCount", number(kTyped)}};
  } else {
    return nullptr;
  }
  for (const Cell& argument : call.arguments) argument->is_address = false;
  return unknown();
}

// NumPy, PyCUDA and CuPy. An array's nbytes is its count, so that mem_alloc gives as many elements.
Cell Reader::call_python(const Call& call) {
  Cell first = call.argument(0);
  if (call.is(" get_function RawKernel ")) {
    Cell kernel = copy_of(call.argument(call.is(" RawKernel ") ? 1 : 0));
    kernel->is_kernel = true;
    return kernel;
  }
  if (call.object && call.object->is_kernel) {
    launch_from_python(call);
    return unknown();
  }
  if (call.is(" len ") && first->buffer && !first->buffer->shape.empty()) return number(first->buffer->shape[0]);
  if (call.is(" str ")) return first;
  if (!call.object) return nullptr;
  if (call.is(" format replace ") && call.object->text.starts_with('#')) {
    Filling& filling = fillings[call.object->text];
    if (call.is(" format ")) filling.in_turn = copy_of(std::make_shared<Value>(Value{.items = call.arguments}))->items;
    if (call.is(" replace ")) filling.replaced.emplace_back(first->text, copy_of(call.argument(1)));
    return call.object;
  }
  if (call.is(" zeros ones empty zeros_like ones_like empty_like full rand randn random randint uniform normal arange "
              "linspace "))
    return make_array(call);
  if (call.is(" mem_alloc ")) return with_buffer({.shape = first->numbers()});
  if (call.is(" memcpy_htod ")) copy_contents(first, call.argument(1));
  if (call.is(" In Out InOut to_gpu to_device array asarray ascontiguousarray int32 uint32 int64 uint64 intc float32 "
              "float64 ")) {
    const std::vector<double> values = first->number ? std::vector<double>() : first->numbers();
    if (values.empty()) return first;
    return with_buffer({.shape = {static_cast<double>(values.size())}, .contents = Contents::listed, .values = values});
  }
  if (!call.object->buffer) return nullptr;
  if (!call.is(" shape ")) return call.object;  // as from astype, reshape or data
  Cell shape = unknown();
  for (const double length : call.object->buffer->shape) shape->items.push_back(number(length));
  return shape;
}

// CuPy gives the grid, the block and the arguments in turn. In PyCUDA the first two are named, and so were assigned.
void Reader::launch_from_python(const Call& call) {
  const auto named = [&](const std::string& name) {
    return std::ranges::count(call.arguments, find(name)) > 0 ? find(name) : nullptr;
  };
  Launch launch{call.object->text, {}, call.argument(0), call.argument(1), unknown(), call.argument(2)->items, {}};
  if (const Cell block = named("block"); block && call.argument(0)->items.empty()) {
    launch.block = block;
    launch.grid = named("grid") ? named("grid") : number(1);
    launch.arguments = call.arguments;
  }
  for (const char* name : {"shared", "shared_mem"}) launch.shared = named(name) ? named(name) : launch.shared;
  note_launch(std::move(launch));
}

// What one kernel may have written is the next one's input.
void Reader::note_launch(Launch launch) {
  const std::vector<Cell> passed = launch.arguments;
  for (Cell* part : {&launch.grid, &launch.block, &launch.shared}) *part = copy_of(*part);
  for (Cell& argument : launch.arguments) argument = copy_of(argument, true);
  launch.symbols = symbols;
  launch.unreached = unreached_;
  for (std::size_t second = 0; second < passed.size(); ++second) {
    for (std::size_t first = 0; first < second && passed[second]->buffer; ++first) {
      if (passed[first]->buffer == passed[second]->buffer && passed[first]->first == passed[second]->first)
        launch.same_arrays = {first, second};
    }
  }
  for (const Cell& argument : passed) {
    if (argument->buffer && argument->buffer->contents == Contents::unset) argument->buffer->contents = Contents::other;
  }
  const auto is_same = [&](const Launch& each) {
    return each.kernel == launch.kernel && each.template_arguments == launch.template_arguments;
  };
  const auto earlier = std::ranges::find_if(launches, is_same);
  if (earlier == launches.end()) return launches.push_back(std::move(launch));
  if (earlier->unreached > launch.unreached) *earlier = std::move(launch);
}

}  // namespace phasor::lab::host
