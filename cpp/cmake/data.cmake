# Installs the shipped solutions and networks. The solutions are in the flat form, which the library
# reads as it is.

set(data_folder ${PROJECT_SOURCE_DIR}/python/dudo/data)
install(DIRECTORY ${data_folder}/ DESTINATION ${data_dir})
target_compile_definitions(dudo INTERFACE
                           "$<INSTALL_INTERFACE:DUDO_DATA_FOLDER=\"$<INSTALL_PREFIX>/${data_dir}\">")
# A wheel's source tree may be thrown away.
if(NOT SKBUILD_STATE)
  get_property(unit SOURCE ${PROJECT_SOURCE_DIR}/cpp/src/support/data.cpp PROPERTY DUDO_UNIT)
  set_property(SOURCE ${unit} APPEND
               PROPERTY COMPILE_DEFINITIONS DUDO_BUILT_DATA_FOLDER="${data_folder}")
endif()
