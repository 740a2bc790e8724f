#include "app/cli/commands.h"

int main(int argc, char** argv) { return phasor::cli::main(argc, argv); }
