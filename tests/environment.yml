# What only the tests and the linters need. It stays apart so that its Mesa never hides a user's GL driver.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gtest=1.18.0
  - xorg-xvfb-server=21.1.24
  - xdotool=4.20260303.1
  - mesalib=26.2.3
  - mesa-llvmpipe=26.2.3
  - ffmpeg=9.0.2
  - fontconfig
  - font-ttf-noto-cjk=2.004
  - clang-tools=22.1.0
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - shellcheck=0.11.0
  - ruff=0.16.9
  - mypy=2.3.0
  - cuda-version=13.0
  - libcurand-dev=10.4.0.35
