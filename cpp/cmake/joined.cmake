# Most of a file's build goes into its headers. So the files of a folder are compiled as one, and no
# two of them may define the same name. CMake's UNITY_BUILD writes absolute paths, which a compiler
# cache misses.

set(joined_dir ${PROJECT_BINARY_DIR}/joined)

# Adds the given files of cpp/ to a target, as ${joined_dir}/<folder>.cpp for each of their folders.
function(dudo_join target)
  set(folders)
  foreach(file IN LISTS ARGN)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/cpp)
    cmake_path(GET file PARENT_PATH folder)
    list(APPEND folders ${folder})
    string(APPEND includes_${folder} "#include \"${file}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    file(CONFIGURE OUTPUT ${joined_dir}/${folder}.cpp CONTENT "${includes_${folder}}")
    target_sources(${target} PRIVATE ${joined_dir}/${folder}.cpp)
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cpp)
  # GCC takes an included file for a header, whose classes should hold no local types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

  # Built only when named: it tells editors and clang-tidy how to read each file alone.
  add_library(${target}_apart OBJECT EXCLUDE_FROM_ALL ${ARGN})
  foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
    set_property(TARGET ${target}_apart PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
endfunction()
