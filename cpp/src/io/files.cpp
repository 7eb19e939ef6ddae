#include "io/files.hpp"

#include <fstream>
#include <random>
#include <system_error>

#include "dudo/support/error.hpp"

namespace dudo {

std::string read_file(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = file_size(path, error);
  if (error) throw FileError("cannot read " + path_text(path) + ": " + error.message());
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw FileError("cannot read " + path_text(path));
  }
  return bytes;
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::path temporary = path;
  temporary.concat(".").concat(std::to_string(std::random_device()())).concat(".tmp");
  std::ofstream file(temporary, std::ios::binary);
  file << bytes;
  file.close();
  std::error_code error;
  if (file) rename(temporary, path, error);
  if (file && !error) return;
  const std::string reason = error ? ": " + error.message() : "";
  remove(temporary, error);
  throw FileError("cannot write " + path_text(path) + reason);
}

}  // namespace dudo
