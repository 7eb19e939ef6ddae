# The Python extension, dudo._core.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
file(GLOB binding_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cpp/bindings/*.cpp)
pybind11_add_module(_core NO_EXTRAS)
dudo_join(_core ${binding_sources})
# This keeps apart the builds for two Pythons, in a cache that ignores system headers.
target_compile_definitions(_core PRIVATE DUDO_FOR_PYTHON=${Python_VERSION})
# The bindings hold no hot loops, and take most of the build time at higher levels.
target_compile_options(_core PRIVATE -O1)
target_link_libraries(_core PRIVATE dudo)
install(TARGETS _core LIBRARY DESTINATION dudo)
