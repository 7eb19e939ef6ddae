# shellcheck shell=bash
# Sourced by every platform's check. They need Debian on x86-64, and each builds the core once more,
# so .ci/run leaves them out. OPTIMISE=-O1 shortens the builds that are only tested.
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

install_debian ccache cmake doctest-dev ninja-build

# A cross compiler must see doctest, and none of the system's other headers.
mkdir -p build/include
cp -ru /usr/include/doctest build/include

# Builds both libraries and the core's tests in build/$1. The other arguments go to CMake.
build_core() {
  cmake -S . -B "build/$1" --log-level=WARNING -DDUDO_BUILD_PYTHON=OFF -DDUDO_BUILD_TESTS=ON \
    -DCMAKE_CXX_FLAGS_RELEASE="${OPTIMISE:--O3} -DNDEBUG" \
    -DDOCTEST_INCLUDE_DIR="$root/build/include" "${@:2}"
  cmake --build "build/$1" -- --quiet
}

# Installs packages from conda-forge in build/conda/$1, which needs micromamba on the path.
install_conda() {
  [[ -d build/conda/$1 ]] ||
    micromamba create --quiet --yes --prefix "$root/build/conda/$1" --channel conda-forge "${@:2}"
}

# Installs packages from PyPI in build/tools, which is on the path.
install_tools() {
  [[ -d build/tools ]] || python3 -m venv build/tools
  build/tools/bin/pip install --quiet --constraint .ci/requirements.txt "$@"
}
