#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/text.hpp"

namespace dudo {

/// Throws FileError if it cannot be read.
std::string read_file(const std::filesystem::path& path);

/// Leaves the old file or the whole new one. Throws FileError if it cannot be written.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace dudo
