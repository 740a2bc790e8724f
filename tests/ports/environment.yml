# What tests and lints the builds for Windows and the browser. Wine and Chromium are the system's.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pytest
  - numpy
  - pillow
  - playwright-python=1.58.0
  - typescript=5.9.3
  - biome=2.4.10
