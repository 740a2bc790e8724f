#include "sim/lab/cuda/texture.h"

#include <algorithm>

namespace phasor::lab {
namespace {

CUarray_format format_of(const Element& element) {
  if (element.kind == 'f') return CU_AD_FORMAT_FLOAT;
  if (element.bytes == 1) return element.kind == 'i' ? CU_AD_FORMAT_SIGNED_INT8 : CU_AD_FORMAT_UNSIGNED_INT8;
  if (element.bytes == 2) return element.kind == 'i' ? CU_AD_FORMAT_SIGNED_INT16 : CU_AD_FORMAT_UNSIGNED_INT16;
  return element.kind == 'i' ? CU_AD_FORMAT_SIGNED_INT32 : CU_AD_FORMAT_UNSIGNED_INT32;
}

CUDA_TEXTURE_DESC description_of(const Array& array) {
  constexpr std::array kEdges{CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_WRAP, CU_TR_ADDRESS_MODE_MIRROR,
                              CU_TR_ADDRESS_MODE_BORDER};
  CUDA_TEXTURE_DESC description{};
  std::ranges::fill(description.addressMode, kEdges.at(static_cast<std::size_t>(array.sampling.edge)));
  description.filterMode = array.sampling.linear ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT;
  description.flags = (array.sampling.normalized ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
                      (array.element.kind == 'f' ? 0 : CU_TRSF_READ_AS_INTEGER);
  return description;
}

}  // namespace

Texture::Texture(const Array& array, int axes, const void* memory) {
  const auto lanes = static_cast<unsigned>(array.element.lanes);
  CUDA_RESOURCE_DESC resource{};
  resource.resType = axes == 0 ? CU_RESOURCE_TYPE_LINEAR : CU_RESOURCE_TYPE_ARRAY;
  if (axes == 0) {
    resource.res.linear = {device_address(memory), format_of(array.element), lanes, array.bytes.size()};
  } else {
    const std::size_t width = axes == 1 ? array.count() : array.width();
    const std::size_t height = axes == 1 ? 0 : (axes == 2 ? array.height() : array.rows_in_layer());
    const CUDA_ARRAY3D_DESCRIPTOR shape{width, height, axes == 3 ? array.layers() : 0, format_of(array.element),
                                        lanes, 0};
    CUarray made = nullptr;
    check(PHASOR_CUDA(cuArray3DCreate, &made, &shape), "making a texture's array");
    copy_.reset(made);
    CUDA_MEMCPY3D copy{.srcMemoryType = CU_MEMORYTYPE_HOST,
                       .srcHost = array.bytes.data(),
                       .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                       .dstArray = made};
    copy.srcPitch = copy.WidthInBytes = width * array.element.size();
    copy.srcHeight = copy.Height = std::max<std::size_t>(1, shape.Height);
    copy.Depth = std::max<std::size_t>(1, shape.Depth);
    check(PHASOR_CUDA(cuMemcpy3D, &copy), "filling a texture's array");
    check(PHASOR_CUDA(cuStreamSynchronize, nullptr), "filling a texture's array");
    resource.res.array.hArray = made;
  }
  const CUDA_TEXTURE_DESC description = description_of(array);
  check(PHASOR_CUDA(cuTexObjectCreate, &handle_, &resource, &description, nullptr), "making a texture");
}

Texture::~Texture() { PHASOR_CUDA(cuTexObjectDestroy, handle_); }

}  // namespace phasor::lab
