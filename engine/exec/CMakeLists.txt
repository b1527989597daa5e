engine_library(exec USES plan LINKS Threads::Threads)
