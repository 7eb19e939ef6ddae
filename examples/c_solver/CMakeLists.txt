cmake_minimum_required(VERSION 3.21)
project(solver LANGUAGES C)

find_package(dudo 0.2 CONFIG REQUIRED)
add_executable(solver main.c)
set_target_properties(solver PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(solver PRIVATE dudo::c)
