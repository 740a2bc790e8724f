# FreeType's library comes with no licence text. This package has it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - freetype=2.14.3
