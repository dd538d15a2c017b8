# shellcheck shell=bash disable=SC2034
# What the scripts share: finding the tree, installing what is missing, and building. All talk goes to standard error.
set -euo pipefail

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/build/venv

# Each need is PACKAGE:PROOF. The package is Debian's; elsewhere the proof, a program or a header, shows that it is there.
build_needs=(
  g++:c++ cmake:cmake ninja-build:ninja libtbb-dev:oneapi/tbb/version.h libxsimd-dev:xsimd/xsimd.hpp
  libfmt-dev:fmt/format.h libhdf5-dev:hdf5.h zlib1g-dev:zlib.h libpng-dev:png.h libcli11-dev:CLI/CLI.hpp
  nlohmann-json3-dev:nlohmann/json.hpp libtomlplusplus-dev:toml++/toml.h libgif-dev:gif_lib.h
  libpugixml-dev:pugixml.hpp libzstd-dev:zstd.h libisal-dev:isa-l/igzip_lib.h opencl-c-headers:CL/cl.h
)
# The tests that need MPI, OpenCL, dpkg, Golly, Tiled, Random123, groff, zsh or fish are skipped where those cannot be had.
test_needs=(
  libgtest-dev:gtest/gtest.h libgmock-dev:gmock/gmock.h librapidcheck-dev:rapidcheck.h
  libbenchmark-dev:benchmark/benchmark.h python3-venv:python3 python3-dev:python3 libopenmpi-dev:true openmpi-bin:true dpkg-dev:true file:true locales:true
  groff-base:true zsh:true fish:true binutils:nm golly:true tiled:true librandom123-dev:true pocl-opencl-icd:true ocl-icd-libopencl1:true
)

say() { echo "doline: $*" >&2; }
die() { say "$@"; exit 1; }

# The active conda environment, if it is the one from environment.yml.
conda=
if [[ -n ${CONDA_PREFIX:-} && -d $CONDA_PREFIX/include/xsimd ]]; then
  conda=$CONDA_PREFIX
  export CMAKE_PREFIX_PATH=$conda${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
fi

uses_apt() { [[ -z $conda ]] && command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

is_present() {
  local package=${1%%:*} proof=${1#*:}
  if uses_apt; then
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]]
  elif [[ $proof == *.h* ]]; then
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$proof" |
      "${CXX:-c++}" ${conda:+-I "$conda/include"} -E -x c++ - >/dev/null 2>&1
  else
    command -v "$proof" >/dev/null
  fi
}

install_missing() {
  local need missing=() sudo=()
  for need in "$@"; do is_present "$need" || missing+=("${need%%:*}"); done
  ((${#missing[@]})) || return 0
  uses_apt || die "install what Debian calls ${missing[*]}; or use environment.yml, as docs/building.md describes"
  if ((EUID != 0)); then
    command -v sudo >/dev/null ||
      die "ask an administrator for: apt-get install ${missing[*]}; or use environment.yml, as docs/building.md describes"
    sudo=(sudo)
  fi
  say "installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq >&2 </dev/null || say "could not refresh the package lists; trying with those at hand"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# The Python packages that tests, linters and benchmarks use, in build/venv.
install_python() {
  cmp -s "$root/requirements-dev.txt" "$venv/installed" && return 0
  say "installing the packages in requirements-dev.txt into build/venv"
  python3 -m venv --clear "$venv"
  "$venv/bin/python" -m pip install -q -r "$root/requirements-dev.txt" >&2
  cp "$root/requirements-dev.txt" "$venv/installed"
}

# CMake remembers the compiler and libraries that it found, so entering or leaving conda starts afresh.
forget_other_toolchain() {
  mkdir -p "$root/build"
  [[ $(cat "$root/build/toolchain" 2>/dev/null) == "$conda" ]] && return 0
  rm -rf "$root"/build/{,dev/,sanitize/,threads/}{CMakeCache.txt,CMakeFiles,build.ninja} "$venv"
  echo "$conda" >"$root/build/toolchain"
}

configure() {
  local log flags=()
  forget_other_toolchain
  [[ $1 == release || $1 == dev || $1 == threads ]] || install_python
  # The system's MPI would bring the system's libraries into a conda build.
  [[ -n $conda && ! -x $conda/bin/mpicxx ]] && flags=(-DDOLINE_MPI=OFF)
  log=$(cd "$root" && cmake --preset "$1" "${flags[@]}" 2>&1) || die "$log"
  grep '^doline: ' <<<"$log" >&2 || true
}

# build PRESET [ARGUMENTS OF cmake --build]
build() {
  configure "$1"
  (cd "$root" && cmake --build --preset "$@" >&2)
}

# What the C library needs, for any system.
embed_needs=(g++:c++ cmake:cmake ninja-build:ninja libxsimd-dev:xsimd/xsimd.hpp libfmt-dev:fmt/format.h)

build_embed() {
  install_missing "${embed_needs[@]}"
  (cd "$root" && cmake --preset embed && cmake --build --preset embed) >&2
}

build_windows() {
  install_missing "${embed_needs[@]}" g++-mingw-w64-x86-64-posix:x86_64-w64-mingw32-g++-posix
  (cd "$root" && cmake --preset windows && cmake --build --preset windows) >&2
}

find_conda() { command -v micromamba mamba conda | head -1 || true; }

# It uses the Emscripten of an active emsdk, or else conda-forge's. Debian 12's lacks much of C++20.
build_wasm() {
  install_missing "${embed_needs[@]}"
  local within=() tool folder=$root/build/emscripten
  if [[ -z ${EMSDK:-} ]]; then
    tool=$(find_conda)
    [[ $tool ]] || die "activate an emsdk with Emscripten 3.1.58 or later, or install micromamba, mamba or conda"
    [[ -x $folder/bin/emcc ]] || "$tool" create -q -y -p "$folder" -c conda-forge emscripten=3.1.58 >&2
    within=("$tool" run -p "$folder")
  fi
  (cd "$root" && "${within[@]}" emcmake cmake --preset wasm && "${within[@]}" cmake --build --preset wasm) >&2
}
