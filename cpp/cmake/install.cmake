# Installs the libraries, their headers and their CMake package.

install(TARGETS dudo dudo_c EXPORT dudo ARCHIVE DESTINATION ${library_dir}
        LIBRARY DESTINATION ${shared_dir} RUNTIME DESTINATION ${shared_dir}
        INCLUDES DESTINATION ${header_dir})
install(DIRECTORY cpp/include/dudo DESTINATION ${header_dir})
install(EXPORT dudo NAMESPACE dudo:: FILE dudoTargets.cmake DESTINATION ${package_dir})

include(CMakePackageConfigHelpers)
# A project that asks for 0.1 is served too.
write_basic_package_version_file(dudoConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cpp/cmake/dudoConfig.cmake ${PROJECT_BINARY_DIR}/dudoConfigVersion.cmake
        DESTINATION ${package_dir})
