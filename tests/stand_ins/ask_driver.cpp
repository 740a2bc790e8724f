// Prints each of the names that it is given which the driver lacks.
#include <cstdio>
#include <span>

#include "sim/core/platform/system.h"

int main(int argc, char** argv) {
  for (const char* name : std::span(argv, argc).subspan(1)) {
    try {
      phasor::library_function("cuda", 1, name);
    } catch (const std::exception&) {
      std::printf("%s ", name);
    }
  }
}
