#include "match/flat.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <ranges>
#include <utility>

#include "dudo/strategy/packing.hpp"
#include "dudo/support/error.hpp"
#include "io/checksum.hpp"

namespace dudo::flat {
namespace {

using Numbers = std::vector<std::uint32_t>;

constexpr int kNumberBits = 32;
constexpr int kOrderBits = 5;
constexpr std::size_t kSectionHeadBytes = 8;

void require(bool holds, const char* fault) {
  if (!holds) throw InputError(fault);
}

/// Bits go in from the highest, and the last byte is padded with zeros.
class BitWriter {
 public:
  void bits(std::uint64_t value, int count) {
    pending_ = (pending_ << count) | value;
    for (held_ += count; held_ >= 8; held_ -= 8) {
      bytes_.push_back(static_cast<char>(pending_ >> (held_ - 8)));
    }
  }

  /// In the exponential Golomb code of about the best order.
  void list(const Numbers& numbers) {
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

  std::string finish() && {
    bits(0, 7);
    return std::move(bytes_);
  }

 private:
  static int best_order(const Numbers& numbers) {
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

  std::string bytes_;
  std::uint64_t pending_ = 0;
  int held_ = 0;
};

class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  std::uint64_t bits(int count) {
    refill();
    require(count <= held_, "it is cut short");
    const std::uint64_t value = (window_ >> 1) >> (63 - count);
    window_ <<= count;
    held_ -= count;
    return value;
  }

  Numbers list() {
    const std::uint64_t length = bits(kNumberBits);
    const auto order = static_cast<int>(bits(kOrderBits));
    require(length <= held_ + (8 * bytes_.size()), "it lists more than it holds");
    Numbers numbers(length);
    for (std::uint32_t& number : numbers) {
      refill();
      const int zeros = std::countl_zero(window_);
      require(zeros + order <= kNumberBits, "it has a number that is too large");
      bits(zeros);
      number = static_cast<std::uint32_t>(bits(zeros + order + 1) - (std::uint64_t{1} << order));
    }
    return numbers;
  }

 private:
  void refill() {
    for (; held_ <= 56 && !bytes_.empty(); held_ += 8, bytes_.remove_prefix(1)) {
      window_ |= std::uint64_t{static_cast<std::uint8_t>(bytes_.front())} << (56 - held_);
    }
  }

  std::string_view bytes_;
  std::uint64_t window_ = 0;  // The next bit is its highest.
  int held_ = 0;
};

Tree read_tree(BitReader& reader) {
  PackedTree packed;
  packed.floor = static_cast<Rung>(reader.bits(16));
  packed.uniform = reader.bits(1) == 1;
  packed.hand_bits = static_cast<int>(reader.bits(8));
  packed.probability_bits = static_cast<int>(reader.bits(8));
  for (const std::uint32_t above : reader.list())
    packed.rung.push_back(static_cast<Rung>(above - 1));
  for (Numbers* list :
       {&packed.children, &packed.entries, &packed.hand_step, &packed.probability}) {
    *list = reader.list();
  }
  return unpack(packed);
}

void write_tree(BitWriter& writer, const Tree& tree) {
  const PackedTree packed = pack(tree);
  writer.bits(packed.floor, 16);
  writer.bits(packed.uniform ? 1 : 0, 1);
  writer.bits(packed.hand_bits, 8);
  writer.bits(packed.probability_bits, 8);
  Numbers rungs;
  for (const Rung rung : packed.rung) rungs.push_back(static_cast<std::uint16_t>(rung + 1));
  writer.list(rungs);
  for (const auto* list :
       {&packed.children, &packed.entries, &packed.hand_step, &packed.probability}) {
    writer.list(*list);
  }
}

}  // namespace

void append_section(std::string& file, std::string_view bytes) {
  if (bytes.size() > UINT32_MAX)
    throw TooLargeError("a strategy's flat form may take at most 4 GB");
  BitWriter head;
  head.bits(bytes.size(), kNumberBits);
  head.bits(io::crc32(bytes), kNumberBits);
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
    require(io::crc32(sections.back()) == checksum, "a part of it does not match its checksum");
    bytes.remove_prefix(kSectionHeadBytes + length);
  }
  return sections;
}

std::string encode(const Strategy& strategy) {
  BitWriter writer;
  for (const Player player : kPlayers) write_tree(writer, strategy.tree(player));
  return std::move(writer).finish();
}

Strategy decode(const Round& round, std::string_view bytes) {
  BitReader reader(bytes);
  Tree opener = read_tree(reader);
  return {round, std::move(opener), read_tree(reader)};
}

std::string encode(const MultiwayStrategy& strategy) {
  BitWriter writer;
  for (Seat seat = 0; seat < strategy.round().players(); ++seat)
    write_tree(writer, strategy.tree(seat));
  return std::move(writer).finish();
}

MultiwayStrategy decode(const MultiwayRound& round, std::string_view bytes) {
  BitReader reader(bytes);
  std::vector<Tree> trees(round.players());
  for (Tree& tree : trees) tree = read_tree(reader);
  return {round, std::move(trees)};
}

}  // namespace dudo::flat
