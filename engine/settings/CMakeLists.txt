engine_library(settings USES types)
