find_path(DOCTEST_INCLUDE_DIR doctest/doctest.h REQUIRED)

add_library(dudo_test_main OBJECT main.cpp)
target_include_directories(dudo_test_main SYSTEM PUBLIC ${DOCTEST_INCLUDE_DIR})
target_compile_definitions(dudo_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# The time goes into the library, so optimising the tests would only slow their build.
target_compile_options(dudo_test_main PUBLIC -O0)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/main\\.cpp$")
add_executable(dudo_tests)
dudo_join(dudo_tests tests FILES ${test_sources})
target_include_directories(dudo_tests PRIVATE ${PROJECT_SOURCE_DIR}/cpp/src)
target_link_libraries(dudo_tests PRIVATE dudo_test_main dudo)
add_test(NAME core COMMAND dudo_tests)

# It needs the core's private headers, as the tests do.
add_executable(one_run EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/one_run.cpp)
target_include_directories(one_run PRIVATE ${PROJECT_SOURCE_DIR}/cpp/src)
target_link_libraries(one_run PRIVATE dudo)

file(GLOB test_sources CONFIGURE_DEPENDS capi/*.cpp)
add_executable(dudo_c_tests)
dudo_join(dudo_c_tests c_tests FILES ${test_sources})
target_link_libraries(dudo_c_tests PRIVATE dudo_test_main dudo_capi)
add_test(NAME c COMMAND dudo_c_tests)
