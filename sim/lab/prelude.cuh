// NVRTC has no standard headers, so a user's kernel gets the commonest parts of them from here.
#pragma once

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = decltype(static_cast<char*>(nullptr) - static_cast<char*>(nullptr));  // long, or on Windows long long
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = decltype(sizeof(char));
using uint = unsigned;

namespace std {
using ::abs, ::ceil, ::fabs, ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::max, ::min, ::round, ::trunc;
using ::acos, ::asin, ::atan, ::atan2, ::cos, ::cosh, ::sin, ::sinh, ::tan, ::tanh;
using ::cbrt, ::exp, ::exp2, ::hypot, ::log, ::log10, ::log2, ::pow, ::sqrt;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::size_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;
using ::isfinite, ::isinf, ::isnan, ::printf;
}  // namespace std

#define M_PI 3.14159265358979323846
#define M_E 2.71828182845904523536
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define UINT32_MAX UINT_MAX
#define FLT_MAX 3.402823466e38F
#define FLT_MIN 1.175494351e-38F
#define FLT_EPSILON 1.192092896e-7F
#define DBL_MAX 1.7976931348623158e308
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
