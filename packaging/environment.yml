# What fetching and building the libraries of Windows and the browser needs.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pip
  - make=4.4.1
  - m4=1.4.20
  - binaryen=121  # Emscripten's package pins an older one, with which its optimised links fail
