find_package(Boost REQUIRED)
find_package(FastFloat REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)

engine_library(types LINKS Boost::headers FastFloat::fast_float PkgConfig::utf8proc PkgConfig::pcre2)
