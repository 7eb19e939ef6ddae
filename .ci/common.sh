# shellcheck shell=bash
# Sourced by every stage: strict mode, the project's root as the directory, and shared settings.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
unset PYTHONPATH
root=$PWD
export PATH=$root/build/tools/bin:$PATH
export PIP_DISABLE_PIP_VERSION_CHECK=1
# BLAS threads spin while they wait, which is very slow when the other lane has the core.
export OPENBLAS_NUM_THREADS=1
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL CMAKE_GENERATOR=Ninja

# The same sources are built five times, in folders that pip names at random. Each file is compiled
# once all the same: paths count relative to build/*, and the place of pybind11 does not count.
# A change of system headers goes unseen, so the setup stage starts from an empty cache.
export CXX=${CXX:-g++} CMAKE_CXX_COMPILER_LAUNCHER=ccache SKBUILD_BUILD_DIR=build/wheel
export CCACHE_DIR=$root/build/ccache CCACHE_BASEDIR=/ CCACHE_NOHASHDIR=1
export CCACHE_IGNOREOPTIONS=-isystem
export CCACHE_SLOPPINESS=system_headers,include_file_ctime,include_file_mtime

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Installs those of the named Debian packages that are missing.
install_debian() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Runs the tests of the core and of its C interface, which were built in build/$1.
run_core_tests() {
  ctest --test-dir "build/$1" --verbose --no-tests=error
}

# Builds a copy of a CMake project in this repository, and runs the program of the given name. The
# other arguments tell CMake where the package is.
run_outside_project() {
  local copy
  copy=$(mktemp -d -p "$scratch")
  echo "-- $1"
  cp -r "$root/$1/." "$copy"
  cmake -S "$copy" -B "$copy/build" --log-level=WARNING "${@:3}"
  cmake --build "$copy/build" -- --quiet
  "$copy/build/$2"
}

# Fails unless the symbols on its input, one to a line, are just the functions that dudo.h declares.
check_exports() {
  diff <(grep -oP '^DUDO_API .*\b\Kdudo_\w+(?=\()' "$root/cpp/include/dudo/dudo.h" | sort) <(sort)
}
