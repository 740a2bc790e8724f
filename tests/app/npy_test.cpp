#include "app/lab/array_files.h"

#include <gtest/gtest.h>

#include "sim/core/errors.h"

namespace phasor::lab {
namespace {

std::string npy(const std::string& header, const std::string& data) {
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + data;
}

TEST(Npy, AnyOrderOfBytesAndAxesGivesTheSameArray) {
  using namespace std::string_literals;
  const Array plain =
      lab::parse_npy(npy("{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }", "\1\0\2\0\3\0\4\0\5\0\6\0"s));
  EXPECT_EQ(plain.shape, (std::vector<std::size_t>{2, 3}));
  EXPECT_EQ(plain.at(4), 5);
  EXPECT_EQ(
      lab::parse_npy(npy("{'shape': (2L, 3L), 'fortran_order': True, 'descr': '>i2'}", "\0\1\0\4\0\2\0\5\0\3\0\6"s)),
      plain);
  const std::string saved = lab::to_npy(plain);
  EXPECT_EQ(lab::parse_npy(saved), plain);
  EXPECT_EQ((saved.size() - plain.bytes.size()) % 64, 0U);
  for (std::size_t length = 0; length < saved.size(); ++length)
    EXPECT_THROW(lab::parse_npy(saved.substr(0, length)), InputError);
  for (const char* header : {"{'descr': '|O', 'fortran_order': False, 'shape': (1,)}",
                             "{'descr': '<f4', 'fortran_order': False, 'shape': (-1,)}",
                             "{'descr': '<f4', 'fortran_order': False, 'shape': (4294967296, 4294967296)}"})
    EXPECT_THROW(lab::parse_npy(npy(header, "12345678")), InputError) << header;
}

}  // namespace
}  // namespace phasor::lab
