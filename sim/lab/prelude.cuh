// NVRTC has no standard headers, so a user's kernel gets the commonest parts of them from here.
#pragma once

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint = unsigned;
#ifdef PHASOR_WITH_CCCL
using int64_t = long long;
using uint64_t = unsigned long long;
#else
using int64_t = decltype(static_cast<char*>(nullptr) - static_cast<char*>(nullptr));  // long, or on Windows long long
using uint64_t = decltype(sizeof(char));
#endif

namespace std {
using ::abs, ::ceil, ::fabs, ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::max, ::min, ::round, ::trunc;
using ::acos, ::asin, ::atan, ::atan2, ::cos, ::cosh, ::sin, ::sinh, ::tan, ::tanh;
using ::cbrt, ::exp, ::exp2, ::hypot, ::log, ::log10, ::log2, ::pow, ::sqrt;
using ::copysign, ::erf, ::erfc, ::expf, ::expm1, ::fabsf, ::log1p, ::logf, ::powf, ::ptrdiff_t, ::sqrtf;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::size_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;
using ::isfinite, ::isinf, ::isnan, ::memcpy, ::memset, ::printf;
}  // namespace std

#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define M_LN2 0.69314718055994530942
#define M_LOG2E 1.44269504088896340736
#define M_E 2.71828182845904523536
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define CHAR_BIT 8
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT64_MAX LLONG_MAX
#define UINT64_MAX ULLONG_MAX
#define SIZE_MAX ULLONG_MAX
#define RAND_MAX INT_MAX
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define UINT32_MAX UINT_MAX
#define FLT_MAX 3.402823466e38F
#define FLT_MIN 1.175494351e-38F
#define FLT_EPSILON 1.192092896e-7F
#define DBL_MAX 1.7976931348623158e308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.220446049250313e-16
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
