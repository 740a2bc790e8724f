#include <algorithm>

#include "sim/lab/host/reader.h"

// The functions of Python, NumPy, PyCUDA and CuPy that have a bearing on a launch. Each finder returns null for any
// other.
namespace phasor::lab::host {
namespace {

using Contents = Buffer::Contents;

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
  if (call.is(" choice ")) buffer.shape = call.argument(1)->numbers();
  const std::optional<double> start = first->number;
  const std::optional<double> stop = call.argument(1)->number;
  if (call.is(" arange ") && start && stop) buffer.shape = {*stop - *start};
  return with_buffer(std::move(buffer));
}

}  // namespace

Cell Reader::call_strings(const Call& call) {
  Cell first = call.argument(0);
  if (call.is(" str ")) return strings_.joined("", {first});
  if (call.is(" dedent Template ")) return first;
  if (!call.object || !call.object->is_string) return nullptr;
  if (call.is(" join ")) return strings_.joined(call.object->text, first->items);
  if (call.is(" replace ")) return strings_.replaced(call.object, first, call.argument(1));
  if (call.is(" format substitute safe_substitute "))
    return strings_.filled(call.object, call.is(" format ") ? '{' : '$', call.arguments, finder());
  return call.is(" strip lstrip rstrip ") ? call.object : nullptr;
}

Cell Reader::call_modules(const Call& call) {
  if (call.is(" SourceModule DynamicSourceModule RawModule RawKernel ")) {
    // The code and the name may come in either order.
    const bool is_named_first = call.is(" RawKernel ") && call.argument(0) == find("name");
    Cell made = call.is(" RawKernel ") ? copy_of(call.argument(is_named_first ? 0 : 1)) : unknown();
    made->module_line = strings_.note_compiled(call.argument(is_named_first ? 1 : 0));
    made->is_kernel = call.is(" RawKernel ");
    made->is_string = false;
    return made;
  }
  if (!call.object) return nullptr;
  if (call.is(" get_function "))
    return std::make_shared<Value>(
        Value{.text = call.argument(0)->text, .is_kernel = true, .module_line = call.object->module_line});
  if (call.is(" get_global ")) {
    const Cell variable = symbols[call.argument(0)->text] = with_buffer({.contents = Contents::other});
    return std::make_shared<Value>(Value{.items = {variable, unknown()}});
  }
  if (!call.object->is_kernel) return nullptr;
  if (call.name.empty() || call.name.starts_with("prepared_")) launch_from_python(call);
  return call.object;
}

// An array's nbytes is its count, so that mem_alloc gives as many elements.
Cell Reader::call_python(const Call& call) {
  if (Cell result = call_strings(call)) return result;
  if (Cell result = call_modules(call)) return result;
  Cell first = call.argument(0);
  if (call.is(" len ") && first->buffer && !first->buffer->shape.empty()) return number(first->buffer->shape[0]);
  if (!call.object) return nullptr;
  if (call.is(" zeros ones empty zeros_like ones_like empty_like full rand randn random randint uniform normal arange "
              "linspace choice "))
    return make_array(call);
  if (call.is(" itemsize ")) return std::make_shared<Value>(Value{.number = 1, .counts_items = true});
  if (call.is(" mem_alloc "))
    return with_buffer(first->counts_items ? Buffer{.shape = first->numbers()} : Buffer{.bytes = first->number});
  if (call.is(" memcpy_htod ")) {
    copy_contents(first, call.argument(1));
    return unknown();
  }
  if (call.is(" In Out InOut to_gpu to_device array asarray ascontiguousarray int32 uint32 int64 uint64 intc float32 "
              "float64 ")) {
    const std::vector<double> values = first->number ? std::vector<double>() : first->numbers();
    if (values.empty()) return first;
    return with_buffer({.shape = {static_cast<double>(values.size())}, .contents = Contents::listed, .values = values});
  }
  if (!call.object->buffer || !call.is(" shape ")) return nullptr;
  Cell shape = unknown();
  for (const double length : call.object->buffer->shape) shape->items.push_back(number(length));
  return shape;
}

// CuPy gives the grid, the block and the arguments in turn. In PyCUDA the first two are named, and so were assigned.
void Reader::launch_from_python(const Call& call) {
  const auto named = [&](const std::string& name) {
    return std::ranges::count(call.arguments, find(name)) > 0 ? find(name) : nullptr;
  };
  // CuPy's option for a cooperative launch is not with the launch.
  Launch launch{.kernel = call.object->text,
                .grid = call.argument(0),
                .block = call.argument(1),
                .shared = unknown(),
                .arguments = call.argument(2)->items,
                .module_line = call.object->module_line,
                .is_cooperative = true};
  if (!call.name.empty()) {
    const std::size_t before = call.is(" prepared_async_call ") ? 3 : 2;  // with a stream
    const std::span rest = std::span(call.arguments).subspan(std::min(before, call.arguments.size()));
    launch.arguments.assign(rest.begin(), rest.end());
  } else if (const Cell block = named("block");
             block && (call.argument(0)->items.empty() || call.argument(0) == block)) {
    launch.block = block;
    launch.grid = named("grid") ? named("grid") : number(1);
    launch.arguments = named("args") ? named("args")->items : call.arguments;
  }
  for (const char* name : {"shared", "shared_mem", "shared_size"})
    launch.shared = named(name) ? named(name) : launch.shared;
  note_launch(std::move(launch));
}

}  // namespace phasor::lab::host
