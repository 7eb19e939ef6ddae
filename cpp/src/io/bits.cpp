#include "io/bits.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <ranges>
#include <utility>

#include "dudo/support/error.hpp"
#include "io/checksum.hpp"

namespace dudo::io {
namespace {

constexpr int kNumberBits = 32;
constexpr int kOrderBits = 5;
constexpr std::size_t kSectionHeadBytes = 8;

inline void require(bool holds, const char* fault) {
  if (!holds) throw InputError(fault);
}

std::uint64_t big_endian_word(std::string_view bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes.data(), sizeof(word));
  return std::endian::native == std::endian::big ? word : __builtin_bswap64(word);
}

int best_order(const Numbers& numbers) {
  std::array<std::uint64_t, kNumberBits + 1> by_width{};
  for (const std::uint32_t number : numbers) ++by_width[std::bit_width(number)];
  return std::ranges::min(std::views::iota(0, kNumberBits), {}, [&](int order) {
    std::uint64_t total = 0;
    for (int width = 0; width <= kNumberBits; ++width) {
      total += by_width[width] * (order + 1 + (2 * std::max(width - order, 0)));
    }
    return total;
  });
}

}  // namespace

void BitWriter::bits(std::uint64_t value, int count) {
  pending_ = (pending_ << count) | value;
  for (held_ += count; held_ >= 8; held_ -= 8) {
    bytes_.push_back(static_cast<char>(pending_ >> (held_ - 8)));
  }
}

void BitWriter::list(const Numbers& numbers) {
  const int order = best_order(numbers);
  bits(numbers.size(), kNumberBits);
  bits(order, kOrderBits);
  for (const std::uint32_t number : numbers) {
    const std::uint64_t shifted = number + (std::uint64_t{1} << order);
    const auto width = static_cast<int>(std::bit_width(shifted));
    bits(0, width - 1 - order);
    bits(shifted, width);
  }
}

std::string BitWriter::finish() && {
  bits(0, 7);
  return std::move(bytes_);
}

inline void BitReader::refill() {
  if (bytes_.size() < sizeof(window_)) {
    for (; held_ < 56 && !bytes_.empty(); held_ += 8, bytes_.remove_prefix(1)) {
      window_ |= std::uint64_t{static_cast<std::uint8_t>(bytes_.front())} << (56 - held_);
    }
    return;
  }
  // A part of a byte may come in below the bits that are held. The next refill repeats it.
  window_ |= big_endian_word(bytes_) >> held_;
  bytes_.remove_prefix((63U - held_) / 8);
  held_ |= 56;
}

inline std::uint64_t BitReader::take(int count) {
  require(count <= held_, "it is cut short");
  const std::uint64_t value = (window_ >> 1) >> (63 - count);
  window_ <<= count;
  held_ -= count;
  return value;
}

inline std::uint32_t BitReader::golomb(int order) {
  refill();
  const int zeros = std::countl_zero(window_);
  require(zeros + order <= kNumberBits, "it has a number that is too large");
  int width = (2 * zeros) + order + 1;
  if (width > held_) {
    take(zeros);
    refill();
    width -= zeros;
  }
  return static_cast<std::uint32_t>(take(width) - (std::uint64_t{1} << order));
}

std::uint64_t BitReader::bits(int count) {
  refill();
  return take(count);
}

Numbers BitReader::list() {
  const std::uint64_t length = bits(kNumberBits);
  const auto order = static_cast<int>(bits(kOrderBits));
  require(length <= held_ + (8 * bytes_.size()), "it lists more than it holds");
  Numbers numbers(length);
  BitReader in_registers = *this;
  for (std::uint32_t& number : numbers) number = in_registers.golomb(order);
  *this = in_registers;
  return numbers;
}

void append_section(std::string& file, std::string_view bytes) {
  if (bytes.size() > UINT32_MAX)
    throw TooLargeError("a strategy's flat form may take at most 4 GB");
  BitWriter head;
  head.bits(bytes.size(), kNumberBits);
  head.bits(crc32(bytes), kNumberBits);
  file.append(std::move(head).finish()).append(bytes);
}

std::vector<std::string_view> split_sections(std::string_view bytes) {
  std::vector<std::string_view> sections;
  while (!bytes.empty()) {
    BitReader head(bytes);
    const std::uint64_t length = head.bits(kNumberBits);
    const auto checksum = static_cast<std::uint32_t>(head.bits(kNumberBits));
    require(kSectionHeadBytes + length <= bytes.size(), "it is cut short");
    sections.push_back(bytes.substr(kSectionHeadBytes, length));
    require(crc32(sections.back()) == checksum, "a part of it does not match its checksum");
    bytes.remove_prefix(kSectionHeadBytes + length);
  }
  return sections;
}

}  // namespace dudo::io
