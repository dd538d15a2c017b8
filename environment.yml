# For machines without root: `micromamba create -f environment.yml` (or conda, or mamba). See docs/building.md.
name: doline
channels:
  - conda-forge
dependencies:
  - gxx >=14
  - gcc >=14
  - cmake
  - ninja
  - tbb-devel
  - xsimd 14.*
  - hdf5 2.* nompi*
  - opencl-headers
  - zlib
  - zstd
  - isa-l
  - libpng
  - giflib
  - fmt
  - cli11
  - nlohmann_json
  - pugixml
  - tomlplusplus
  - rapidcheck
  - gtest
  - gmock
  - benchmark
  - python 3.12.*
