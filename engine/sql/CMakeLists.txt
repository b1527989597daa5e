pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
engine_library(sql USES types LINKS PkgConfig::utf8proc)
