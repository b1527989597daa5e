# Left to itself, CMake ends the search path of a program that it may install with an empty entry, and the
# loader then takes libraries from the working folder.
function(install_program name)
  set_target_properties(${name} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/modules")
  install(TARGETS ${name})
endfunction()

add_subdirectory(options)
add_subdirectory(cli)
if(SKEP_WINDOW)
  add_subdirectory(window)
  add_dependencies(skep skep-window)
endif()
