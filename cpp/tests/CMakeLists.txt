find_path(DOCTEST_INCLUDE_DIR doctest/doctest.h REQUIRED)
file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(dudo_tests ${test_sources})
target_include_directories(dudo_tests SYSTEM PRIVATE ${DOCTEST_INCLUDE_DIR})
target_link_libraries(dudo_tests PRIVATE dudo)
target_compile_definitions(dudo_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# The time goes into the library, so optimising the tests would only slow their build.
target_compile_options(dudo_tests PRIVATE -O0)
add_test(NAME core COMMAND dudo_tests)
