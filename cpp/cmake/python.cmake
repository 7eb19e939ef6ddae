# The Python extension, dudo._core.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
if(NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF) # Or pybind11 spends time probing for it.
endif()
find_package(pybind11 CONFIG REQUIRED)
file(GLOB binding_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cpp/bindings/*.cpp)
pybind11_add_module(_core NO_EXTRAS)
dudo_join(_core bindings FILES ${binding_sources})
# This keeps apart the builds for two Pythons, in a cache that ignores system headers.
target_compile_definitions(_core PRIVATE DUDO_FOR_PYTHON=${Python_VERSION})
# The bindings hold no hot loops, and take most of the build time at higher levels.
target_compile_options(_core PRIVATE -O1)
# They also take longer than any other unit, and Ninja would start them last. So all else shares a
# job for each core, and they take one of the two more that Ninja has.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set_property(GLOBAL APPEND PROPERTY JOB_POOLS dudo_library=${cores})
set_property(TARGET dudo ${dudo_kernel_targets} PROPERTY JOB_POOL_COMPILE dudo_library)
target_link_libraries(_core PRIVATE dudo)
install(TARGETS _core LIBRARY DESTINATION dudo)
