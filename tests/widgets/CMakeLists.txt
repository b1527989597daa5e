function(window_program name)
  add_executable(${name} ${ARGN})
  uses_widgets(${name})
  target_link_libraries(${name} PRIVATE skep_main_window Qt6::Test)
endfunction()

foreach(part panels window)
  window_program(skep-${part}-test ${part}_test.cpp)
  add_test(NAME widgets/${part} COMMAND skep-${part}-test)
endforeach()

window_program(skep-screenshots EXCLUDE_FROM_ALL screenshots.cpp)
add_custom_target(screenshots COMMAND skep-screenshots ${PROJECT_SOURCE_DIR}/docs/images)

window_program(skep-responsiveness EXCLUDE_FROM_ALL responsiveness.cpp)
