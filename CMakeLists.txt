cmake_minimum_required(VERSION 3.21)
project(dudo VERSION 0.2.0 LANGUAGES CXX)

option(DUDO_BUILD_PYTHON "Build the Python extension" ${PROJECT_IS_TOP_LEVEL})
option(DUDO_BUILD_TESTS "Build the core's tests, which need doctest" OFF)
option(DUDO_WIDE_BASELINE "Give the baseline kernels AVX-512's width, to test it anywhere" OFF)

if(MSVC)
  message(FATAL_ERROR "dudo uses GCC's vector extensions. On Windows, build it with MinGW-w64.")
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -Wshadow)
if(MINGW)
  add_compile_options(-Wa,-mbig-obj)
  # Windows has none of GCC's libraries.
  add_link_options(-static)
endif()
find_package(Threads REQUIRED)
include(cpp/cmake/joined.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/src/*.cpp)
file(GLOB kernel_sources CONFIGURE_DEPENDS cpp/src/kernels/*.cpp)
list(REMOVE_ITEM sources ${kernel_sources})

add_library(dudo STATIC)
dudo_join(dudo ${sources})
add_library(dudo::dudo ALIAS dudo)
target_compile_features(dudo PUBLIC cxx_std_20)
target_include_directories(dudo PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>
                           PRIVATE cpp/src)
target_link_libraries(dudo PUBLIC Threads::Threads)
# Fused multiply-adds would let a seed give other games on Arm than on x86.
target_compile_options(dudo PRIVATE -ffp-contract=off)

# Every kernel is compiled once per instruction set, each in a namespace of that name.
function(dudo_add_kernels isa vector_bytes)
  add_library(dudo_${isa} OBJECT ${kernel_sources})
  target_include_directories(dudo_${isa} PRIVATE cpp/include cpp/src)
  target_compile_definitions(dudo_${isa} PRIVATE DUDO_ISA=${isa} DUDO_VECTOR_BYTES=${vector_bytes})
  target_compile_options(dudo_${isa} PRIVATE -fno-exceptions -ffp-contract=fast -Wno-psabi ${ARGN})
  target_sources(dudo PRIVATE $<TARGET_OBJECTS:dudo_${isa}>)
endfunction()

# A network must give the same bits on every instruction set.
set_source_files_properties(cpp/src/kernels/network.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)

if(DUDO_WIDE_BASELINE)
  dudo_add_kernels(baseline 64)
else()
  dudo_add_kernels(baseline 16)
endif()
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" DUDO_X86_64)
if(DUDO_X86_64)
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills wide vectors with aligned moves, to a stack that it cannot align on Windows.
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
  endif()
  dudo_add_kernels(avx2 32 ${avx2_flags})
  dudo_add_kernels(avx512 64 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
endif()

include(cpp/cmake/folders.cmake)
if(DUDO_BUILD_PYTHON)
  include(cpp/cmake/python.cmake)
endif()
include(cpp/cmake/data.cmake)
include(cpp/cmake/capi.cmake)

if(DUDO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(cpp/tests)
endif()

include(cpp/cmake/install.cmake)
