#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/lab/array.h"
#include "sim/lab/host/reader.h"

// The functions of C++ and CUDA that have a bearing on a launch. Each finder returns null for any other.
namespace phasor::lab::host {
namespace {

using Contents = Buffer::Contents;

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
    return std::make_shared<Value>(Value{.number = count, .counts_items = call.is(" nbytes ")});
  }
  return nullptr;
}

// The first member of that name, however deep.
Cell find_member(const Cell& cell, const std::string& name) {
  if (cell->members.contains(name) && cell->members.at(name)->members.empty()) return cell->members.at(name);
  for (const auto& [key, member] : cell->members) {
    if (Cell found = find_member(member, name); found->is_known()) return found;
  }
  return unknown();
}

// With an offset, the values go after what is there. `before` may be null.
Cell copied_to_symbol(const Call& call, const Cell& before) {
  constexpr double kFurthest = 1 << 16;
  Cell value = copy_of(call.argument(1), true);
  const double offset = call.argument(3)->number.value_or(0);
  const double bytes = call.argument(2)->number.value_or(0);
  if (!(offset > 0 && offset < kFurthest && bytes >= 1) || value->number) return value;
  if (!value->buffer || value->buffer->values.empty()) return unknown();
  const std::vector<double> added = value->buffer->values;
  std::vector<double> values = before && before->buffer ? before->buffer->values : std::vector<double>();
  const auto start = static_cast<std::size_t>(std::min(kFurthest, offset / bytes * static_cast<double>(added.size())));
  values.resize(std::max(values.size(), start + added.size()));
  std::ranges::copy(added, &values[start]);
  return with_buffer({.contents = Contents::listed, .values = values});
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

}  // namespace

void copy_contents(const Cell& to, const Cell& from) {
  if (!to->buffer) return;
  Buffer& buffer = *to->buffer;
  buffer.values = from->buffer ? from->buffer->values : from->numbers();
  buffer.contents =
      from->buffer ? from->buffer->contents : (!buffer.values.empty() ? Contents::listed : Contents::other);
  buffer.object = from->members.empty() ? nullptr : copy_of(from);
  if (buffer.contents == Contents::unset) buffer.contents = Contents::other;
}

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
  if (!result && is_script_) result = call_python(call);
  if (!result && call.object && call.object->buffer) result = call.object;  // as from data() or astype()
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
    symbols[first->text] = copied_to_symbol(call, symbols[first->text]);
  } else if (call.is(" cudaCreateTextureObject ")) {
    first->buffer = make_texture(call.argument(1), call.argument(2))->buffer;
  } else if (call.is(" cudaLaunchKernel cudaLaunchCooperativeKernel ")) {
    note_launch({.kernel = first->text,
                 .grid = call.argument(1),
                 .block = call.argument(2),
                 .shared = call.arguments.size() > 4 ? call.arguments[4] : number(0),
                 .arguments = call.argument(3)->items,
                 .is_cooperative = call.is(" cudaLaunchCooperativeKernel ")});
  } else if (call.is(" cudaOccupancyMaxActiveBlocksPerMultiprocessor ")) {
    first->number = 1;
  } else if (call.is(" cudaGetDeviceProperties ")) {
    first->members = {
        {"maxThreadsPerBlock", number(1024)}, {"warpSize", number(32)}, {"multiProcessorCount", number(kTyped)}};
  } else {
    return nullptr;
  }
  for (const Cell& argument : call.arguments) argument->is_address = false;
  return unknown();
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
