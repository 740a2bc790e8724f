#include <hwy/targets.h>

// What Highway's compiled library would define. Windows and the browser have only its headers.
// NOLINTBEGIN(readability-identifier-naming)
namespace hwy {

std::int64_t SupportedTargets() {
  std::int64_t targets = HWY_STATIC_TARGET;
#if HWY_ARCH_X86
  __builtin_cpu_init();
  const bool crypto = __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
  if (crypto && __builtin_cpu_supports("x86-64-v3")) targets |= HWY_AVX2;
  if (crypto && __builtin_cpu_supports("x86-64-v4")) targets |= HWY_AVX3;
#endif
  return targets;
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy
// NOLINTEND(readability-identifier-naming)
