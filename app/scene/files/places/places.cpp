#include "app/scene/files/places/places.h"

#include "app/scene/files/files.h"
#include "app/scene/files/places/place.h"
#include "sim/core/text.h"

namespace phasor::io {

document::Document parse_place(std::string_view bytes, const std::string& origin, std::string_view entry) {
  const std::string_view text = plain_text(bytes.substr(0, bytes.find('\x1A')), origin);  // DOS's end of a file
  const std::string ending = lowercase(std::filesystem::path(origin).extension().string());
  return blaming(origin, [&] {
    if (ending == ".par") return to_document(read_fractint(text, entry), origin);
    return to_document(ending == ".xpf" ? read_xaos(text) : read_kalles_fraktaler(text), origin);
  });
}

std::optional<document::Document> load_place(const std::string& name) {
  constexpr std::size_t kLargestPlaces = std::size_t{16} << 20U;
  constexpr std::string_view kEntrySign = ".par:";
  const std::size_t sign = lowercase(name).rfind(kEntrySign);
  const std::string file = sign == kNotFound ? name : name.substr(0, sign + kEntrySign.size() - 1);
  const std::string ending = lowercase(std::filesystem::path(file).extension().string());
  if (ending != ".kfr" && ending != ".xpf" && ending != ".par") return std::nullopt;
  return parse_place(read_file(file, kLargestPlaces), file,
                     sign == kNotFound ? "" : name.substr(sign + kEntrySign.size()));
}

}  // namespace phasor::io
