cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES C)

find_package(dudo 0.2 CONFIG REQUIRED)
add_executable(embed main.c)
set_target_properties(embed PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(embed PRIVATE dudo::c)
