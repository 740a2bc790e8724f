// In place of ffmpeg: it copies the frames, as they are, to the file that it is given.
#include <fcntl.h>
#include <io.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <string_view>

int main(int argc, char** argv) {
  const std::string_view last = argv[argc - 1];
  _setmode(0, _O_BINARY);
  std::ios::sync_with_stdio(false);
  std::ofstream(std::filesystem::path(last.starts_with("file:") ? last.substr(5) : "NUL"), std::ios::binary)
      << std::cin.rdbuf();
}
