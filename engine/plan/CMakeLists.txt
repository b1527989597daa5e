find_package(nlohmann_json REQUIRED)
engine_library(plan USES catalog expr LINKS nlohmann_json::nlohmann_json)
