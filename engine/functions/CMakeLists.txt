# Linked statically, only the few algorithms in use are loaded at each start.
find_library(SKEP_STATIC_crypto libcrypto.a REQUIRED)
find_library(SKEP_STATIC_z libz.a REQUIRED)
find_library(SKEP_STATIC_pugixml libpugixml.a REQUIRED)
find_library(SKEP_cctz cctz REQUIRED)

engine_library(functions USES types
               LINKS ${SKEP_STATIC_crypto} ${SKEP_STATIC_z} ${SKEP_STATIC_pugixml} ${SKEP_cctz} ${CMAKE_DL_LIBS})
target_include_directories(skep_functions PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_source_files_properties(scalar/environment.cpp PROPERTIES COMPILE_DEFINITIONS SKEP_VERSION="${PROJECT_VERSION}")
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/skep TYPE INCLUDE)
