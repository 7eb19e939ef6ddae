# Most of a file's build goes into its headers, and into templates that others need too. So many files
# are compiled as one unit, in which no two may define the same name. CMake's UNITY_BUILD writes
# absolute paths, which a compiler cache misses.

# Compiles the given files of cpp/ as one unit of a target, or with DUDO_INCREMENTAL as one for each
# folder. A file's property DUDO_UNIT tells where it went.
function(dudo_join target name)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "FILES;OPTIONS")
  set(units)
  foreach(file IN LISTS given_FILES)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/cpp OUTPUT_VARIABLE short)
    cmake_path(GET short PARENT_PATH folder)
    set(unit ${PROJECT_BINARY_DIR}/joined/${name}.cpp)
    if(DUDO_INCREMENTAL)
      set(unit ${PROJECT_BINARY_DIR}/joined/${folder}/${name}.cpp)
    endif()
    list(APPEND units ${unit})
    string(MAKE_C_IDENTIFIER ${unit} key)
    string(APPEND includes_${key} "#include \"${short}\"\n")
    set_property(SOURCE ${file} PROPERTY DUDO_UNIT ${unit})
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    string(MAKE_C_IDENTIFIER ${unit} key)
    file(CONFIGURE OUTPUT ${unit} CONTENT "${includes_${key}}")
  endforeach()
  target_sources(${target} PRIVATE ${units})
  set_property(SOURCE ${units} PROPERTY COMPILE_OPTIONS ${given_OPTIONS})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cpp)
  # GCC takes an included file for a header, whose classes should hold no local types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

  # Built only when named: it tells editors and clang-tidy how to read each file alone.
  if(NOT TARGET ${target}_apart)
    add_library(${target}_apart OBJECT EXCLUDE_FROM_ALL)
    foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
      set_property(TARGET ${target}_apart PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
    endforeach()
  endif()
  target_sources(${target}_apart PRIVATE ${given_FILES})
endfunction()
