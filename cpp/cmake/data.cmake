# Gathers the shipped data in the build tree, and installs it. The repository keeps its solutions
# packed, and the library reads their flat form, which is derived here under the same names.

set(data_folder ${PROJECT_BINARY_DIR}/data)
file(MAKE_DIRECTORY ${data_folder})
if(NOT Python_Interpreter_FOUND)
  find_package(Python 3.8 QUIET COMPONENTS Interpreter)
endif()
file(GLOB shipped_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/dudo/data/*)
set(data_files)
foreach(shipped IN LISTS shipped_files)
  cmake_path(GET shipped FILENAME name)
  if(NOT name MATCHES "\\.dudo$")
    set(derive ${CMAKE_COMMAND} -E copy)
  elseif(Python_Interpreter_FOUND)
    set(derive ${Python_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/flatten.py)
  else()
    message(WARNING "${name} is left out, as unpacking it needs Python while building")
    continue()
  endif()
  add_custom_command(OUTPUT ${data_folder}/${name} COMMAND ${derive} ${shipped} ${data_folder}/${name}
                     DEPENDS ${shipped} ${CMAKE_CURRENT_LIST_DIR}/flatten.py VERBATIM)
  list(APPEND data_files ${data_folder}/${name})
endforeach()
add_custom_target(dudo_data ALL DEPENDS ${data_files})

install(FILES ${data_files} DESTINATION ${data_dir})
target_compile_definitions(dudo INTERFACE
                           "$<INSTALL_INTERFACE:DUDO_DATA_FOLDER=\"$<INSTALL_PREFIX>/${data_dir}\">")
# A wheel's build tree is thrown away.
if(NOT SKBUILD_STATE)
  set_property(SOURCE ${joined_dir}/src/support.cpp APPEND
               PROPERTY COMPILE_DEFINITIONS DUDO_BUILT_DATA_FOLDER="${data_folder}")
endif()
