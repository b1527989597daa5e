engine_library(catalog USES formats settings)
