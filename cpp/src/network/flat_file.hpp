#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "network/network.hpp"

namespace dudo::network {

// A flat file is a line that names its kind, its format's version and `kFeatureVersion` in 32 bits
// each, numbers as they lie in memory, and a checksum of all that.
static_assert(std::endian::native == std::endian::little);

class FlatWriter {
 public:
  explicit FlatWriter(std::string_view kind);

  template <class Numbers>
  void write_all(const Numbers& numbers) {
    const std::size_t start = bytes_.size();
    bytes_.resize(start + std::span(numbers).size_bytes());
    std::memcpy(&bytes_[start], numbers.data(), bytes_.size() - start);
  }
  template <class Number>
  void write(Number number) {
    write_all(std::span(&number, 1));
  }

  [[nodiscard]] std::string finish() &&;

 private:
  std::string bytes_;
};

/// It throws FileError, with a message that starts with the file's name.
class FlatReader {
 public:
  /// The bytes must outlive it.
  FlatReader(std::string_view bytes, std::string_view kind, std::string name);

  template <class Numbers>
  void read_all(Numbers& numbers) {
    const std::size_t size = std::span(numbers).size_bytes();
    require(size <= rest_.size());
    rest_.copy(reinterpret_cast<char*>(numbers.data()), size);
    rest_.remove_prefix(size);
  }
  template <class Number>
  Number read() {
    std::array<Number, 1> number{};
    read_all(number);
    return number[0];
  }
  /// Reads weights, and refuses any that are far larger than training makes.
  void read_weights(Floats& weights);

  /// Refuses the file as damaged, unless it is sound.
  void require(bool sound) const;
  void finish() const { require(rest_.empty()); }

 private:
  std::string name_;
  std::string_view rest_;
};

/// For `data_file`.
inline constexpr std::string_view kShippedName = "master.network";

std::string to_bytes(const Network& network);
/// Throws FileError.
Network load(const std::filesystem::path& path);

}  // namespace dudo::network
