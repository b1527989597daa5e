# Outside this project, one of these builds with: cc -shared -fPIC -O2 -o libNAME.so NAME.c
foreach(name luhn_valid weighted_avg path_prefixes)
  add_library(${name} MODULE ${name}.c)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
endforeach()
