# What building and running Phasor needs. ./run installs it; tools for tests are in tests/environment.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0.0
  - gxx_linux-64=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - cuda-version=13.0
  - cuda-nvcc=13.0.88
  - cuda-cudart-dev=13.0.96
  - cuda-cudart-static=13.0.96
  - glfw=3.5.1
  - glad=0.1.36
  - glm=1.0.3
  - imgui=1.92.3
  - implot=0.17
  - libgl-devel=1.7.0
  - libhwy=1.4.0
  - eigen=3.4.0
  - cli11=2.7.2
  - tomlplusplus=3.3.0
  - nlohmann_json=3.12.0
  - libpng=1.6.59
  - zlib=1.3.2
  - fmt=12.2.0
  - font-ttf-ubuntu=0.83
  - font-ttf-dejavu-sans-mono=2.37
