"""The C++ library that the wheel carries."""

import os

from dudo import _core

__all__ = ["get_cmake_dir"]


def get_cmake_dir() -> str:
    """The folder to give CMake as `dudo_DIR`, for `find_package(dudo CONFIG)`."""
    # An editable install keeps what was built apart from the Python source.
    return os.path.join(os.path.dirname(_core.__file__), "_cpp", "lib", "cmake", "dudo")
