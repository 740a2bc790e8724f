# Fails if a file in `folder` includes one of ours that lies outside the `visible` folders, or a system's own header
# from outside that system's platform folder.
cmake_minimum_required(VERSION 3.28)

# Whatever else ends in .h belongs to some system.
set(libraries "CLI/|Eigen/|GLES3/|cuda|cxxabi|fast_float/|fmt/|gif_lib|miniaudio|plutos?vg|glad/|glm/|hwy/|im[a-z_0-9]*[.]h|mpfr|nlohmann/|nvrtc|pmmintrin|png|toml|unsupported/Eigen/|zlib")
list(TRANSFORM visible REPLACE "/$" "")
list(JOIN visible "|" layers)

file(GLOB_RECURSE files "${folder}/*.h" "${folder}/*.cpp" "${folder}/*.cu" "${folder}/*.cuh" "${folder}/*.inc")
foreach(file IN LISTS files)
  file(STRINGS "${file}" lines REGEX "^ *# *include")
  file(RELATIVE_PATH within "${folder}/.." "${file}")
  foreach(line IN LISTS lines)
    if(line MATCHES "include *\"[^\"]*/" AND (NOT line MATCHES "\"(${layers})/" OR line MATCHES "[.][.]/"))
      message(SEND_ERROR "${file}: ${line}: this layer may use only ${visible}")
    elseif(line MATCHES "include *(<[^>]*[.]h>|\"[^\"]*platform/[^\"]*/)" AND NOT line MATCHES "<(${libraries})"
           AND NOT within MATCHES "platform/.*/")
      message(SEND_ERROR "${file}: ${line}: a system's headers belong in its folder under platform/")
    endif()
  endforeach()
endforeach()
