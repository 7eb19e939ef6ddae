# The Python extension, dudo._core.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
set(bindings ${PROJECT_SOURCE_DIR}/cpp/bindings)
file(GLOB binding_sources CONFIGURE_DEPENDS RELATIVE ${bindings} ${bindings}/*.cpp)

# Most of a binding's build is pybind11's own templates, so all are compiled as one file, and no two
# may define the same name. CMake's UNITY_BUILD writes absolute paths, which a compiler cache misses.
list(TRANSFORM binding_sources REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
list(JOIN includes "" includes)
set(joined ${PROJECT_BINARY_DIR}/cpp/bindings/joined.cpp)
# The first line keeps apart the builds for two Pythons, in a cache that ignores system headers.
file(CONFIGURE OUTPUT ${joined} CONTENT "// For Python ${Python_VERSION}\n${includes}")

pybind11_add_module(_core NO_EXTRAS ${joined})
target_include_directories(_core PRIVATE ${bindings})
# The bindings hold no hot loops, and take most of the build time at higher levels.
target_compile_options(_core PRIVATE -O1)
target_link_libraries(_core PRIVATE dudo)
install(TARGETS _core LIBRARY DESTINATION dudo)

# Never built: it tells editors and clang-tidy how to read each file alone.
list(TRANSFORM binding_sources PREPEND ${bindings}/)
add_library(dudo_bindings_apart OBJECT EXCLUDE_FROM_ALL ${binding_sources})
target_link_libraries(dudo_bindings_apart PRIVATE dudo pybind11::module)
