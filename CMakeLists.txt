cmake_minimum_required(VERSION 3.25)
project(Skep VERSION 0.1.0 DESCRIPTION "A desktop HiveQL workbench" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON) # for __int128
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

option(SKEP_WINDOW "Build the window, which needs Qt" ON)

include(CTest)
include(GNUInstallDirs)
include(cmake/EngineLibrary.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
include(cmake/ApacheLibraries.cmake)

add_subdirectory(engine)
add_subdirectory(examples)
add_subdirectory(app)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
