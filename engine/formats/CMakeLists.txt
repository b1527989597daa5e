engine_library(formats USES types)
