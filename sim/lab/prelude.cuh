// NVRTC has no standard headers, so a user's kernel gets the commonest parts of them from here.
#pragma once

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long;
using uint = unsigned;

namespace std {
using ::abs, ::cos, ::exp, ::fabs, ::floor, ::log, ::max, ::min, ::pow, ::printf, ::sin, ::sqrt;
using ::int32_t, ::int64_t, ::size_t, ::uint32_t, ::uint64_t, ::uint8_t;
}  // namespace std

#define M_PI 3.14159265358979323846
#define M_E 2.71828182845904523536
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define FLT_MAX 3.402823466e38F
#define FLT_MIN 1.175494351e-38F
#define FLT_EPSILON 1.192092896e-7F
#define DBL_MAX 1.7976931348623158e308
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
