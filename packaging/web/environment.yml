# The compiler for the browser.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - fast_float=8.1.0
  - esbuild=0.28.0
