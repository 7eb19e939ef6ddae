# The C interface: the shared library dudo::c, which holds its own copy of the core.

file(GLOB capi_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cpp/capi/*.cpp)
add_library(dudo_capi OBJECT)
dudo_join(dudo_capi capi FILES ${capi_sources} OPTIONS $<$<CONFIG:Release>:-O1>)
target_link_libraries(dudo_capi PUBLIC dudo ${CMAKE_DL_LIBS})
target_compile_definitions(dudo_capi PRIVATE DUDO_C_BUILD)

cmake_path(ABSOLUTE_PATH data_dir BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE to_data)
cmake_path(ABSOLUTE_PATH shared_dir BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE from)
cmake_path(RELATIVE_PATH to_data BASE_DIRECTORY ${from})
target_compile_definitions(dudo_capi PRIVATE DUDO_VERSION="${PROJECT_VERSION}"
                           DUDO_DATA_FROM_LIBRARY="${to_data}")

# Not named libdudo, so that -ldudo still finds the C++ library.
add_library(dudo_c SHARED)
add_library(dudo::c ALIAS dudo_c)
set_target_properties(dudo_c PROPERTIES EXPORT_NAME c)
target_link_libraries(dudo_c PRIVATE dudo_capi)
target_include_directories(dudo_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>)

# The standard library's templates would be exported too, whatever the default visibility.
if(WIN32)
  set_target_properties(dudo_c PROPERTIES PREFIX "")
elseif(APPLE)
  set(exports ${PROJECT_BINARY_DIR}/dudo_c.exports)
  file(CONFIGURE OUTPUT ${exports} CONTENT "_dudo_*\n")
  target_link_options(dudo_c PRIVATE LINKER:-exported_symbols_list,${exports})
else()
  set(exports ${PROJECT_BINARY_DIR}/dudo_c.map)
  file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: dudo_*; local: *; };\n")
  target_link_options(dudo_c PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections)
  # With its own C++ runtime, it links with a compiler of any age, and loads into any program.
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static-libstdc++ DUDO_STATIC_RUNTIME)
  if(DUDO_STATIC_RUNTIME)
    target_link_options(dudo_c PRIVATE -static-libstdc++)
  endif()
endif()
