// On a laptop with two GPUs, NVIDIA's driver gives its own to a program that exports this.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
}
