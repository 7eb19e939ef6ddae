# Where each part is installed.

if(SKBUILD)
  # In a wheel all is inside the Python package, where dudo.get_cmake_dir() finds it.
  set(library_dir dudo/_cpp/lib)
  set(header_dir dudo/_cpp/include)
  set(data_dir dudo/data)
else()
  include(GNUInstallDirs)
  set(library_dir ${CMAKE_INSTALL_LIBDIR})
  set(header_dir ${CMAKE_INSTALL_INCLUDEDIR})
  set(data_dir ${CMAKE_INSTALL_DATADIR}/dudo)
endif()
set(package_dir ${library_dir}/cmake/dudo)

set(shared_dir ${library_dir})
if(WIN32 AND NOT SKBUILD)
  set(shared_dir ${CMAKE_INSTALL_BINDIR})
endif()
