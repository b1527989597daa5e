find_package(Boost REQUIRED)
find_package(FastFloat REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

engine_library(types LINKS Boost::headers FastFloat::fast_float PkgConfig::utf8proc)
