# Installs the library, its headers and its CMake package.

if(SKBUILD)
  # In a wheel they live inside the Python package, where dudo.get_cmake_dir() finds them.
  set(library_dir dudo/_cpp/lib)
  set(header_dir dudo/_cpp/include)
else()
  include(GNUInstallDirs)
  set(library_dir ${CMAKE_INSTALL_LIBDIR})
  set(header_dir ${CMAKE_INSTALL_INCLUDEDIR})
endif()
set(package_dir ${library_dir}/cmake/dudo)

install(TARGETS dudo EXPORT dudo ARCHIVE DESTINATION ${library_dir}
        INCLUDES DESTINATION ${header_dir})
install(DIRECTORY cpp/include/dudo cpp/compat/include/dudo DESTINATION ${header_dir})
install(EXPORT dudo NAMESPACE dudo:: FILE dudoTargets.cmake DESTINATION ${package_dir})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(dudoConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cpp/cmake/dudoConfig.cmake ${PROJECT_BINARY_DIR}/dudoConfigVersion.cmake
        DESTINATION ${package_dir})
