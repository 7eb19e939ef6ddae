#pragma once

// Numbers packed into bits, from the highest, and sections that carry their length and checksum.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dudo::io {

using Numbers = std::vector<std::uint32_t>;

class BitWriter {
 public:
  void bits(std::uint64_t value, int count);
  /// In the exponential Golomb code of about the best order.
  void list(const Numbers& numbers);
  /// Pads the last byte with zeros.
  std::string finish() &&;

 private:
  std::string bytes_;
  std::uint64_t pending_ = 0;
  int held_ = 0;
};

/// Reads what a BitWriter wrote, or throws InputError. The bytes must outlive it.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  std::uint64_t bits(int count);
  Numbers list();

 private:
  /// Holds 56 bits or more, or all that are left.
  void refill();
  std::uint64_t take(int count);
  std::uint32_t golomb(int order);

  std::string_view bytes_;
  std::uint64_t window_ = 0;  // The next bit is its highest.
  int held_ = 0;
};

void append_section(std::string& file, std::string_view bytes);
/// Throws InputError unless `bytes` is a run of whole sections that match their checksums.
std::vector<std::string_view> split_sections(std::string_view bytes);

}  // namespace dudo::io
