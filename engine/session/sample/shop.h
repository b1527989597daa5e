#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace skep {

/// One text file of the sample's web shop. Its lines depend on nothing but their numbers.
struct ShopFile {
    std::string table;
    std::string path; // within the table's folder
    int64_t firstRow = 0;
    int64_t rows = 0;
    std::function<void(std::string& out, int64_t row)> appendLine;
};

/// The statements that create the shop's tables.
std::string_view shopTables();

std::vector<ShopFile> shopFiles();

} // namespace skep
