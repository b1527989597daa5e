engine_library(functions USES types LINKS ${CMAKE_DL_LIBS})
target_include_directories(skep_functions PRIVATE ${PROJECT_SOURCE_DIR}/include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/skep TYPE INCLUDE)
