# The cross-compiler for Windows, and the maker of its installer.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_win-64=15.2.0
  - nsis=3.11
