#include <string>

#include "dudo/support/random.hpp"
#include "io/bits.hpp"
#include "io/checksum.hpp"
#include "testing.hpp"

namespace dudo {

TEST_CASE("the checksum is CRC-32, at any length") {
  CHECK(io::crc32("123456789") == 0xCBF43926);
  Random random(1, 0);
  std::uint32_t bit_by_bit = UINT32_MAX;
  for (std::string bytes; bytes.size() < 70;) {
    CHECK(io::crc32(bytes) == ~bit_by_bit);
    bytes.push_back(static_cast<char>(random.below(256)));
    bit_by_bit ^= static_cast<std::uint8_t>(bytes.back());
    for (int bit = 0; bit < 8; ++bit)
      bit_by_bit = (bit_by_bit >> 1) ^ (bit_by_bit % 2 * 0xEDB88320);
  }
}

TEST_CASE("numbers of every width are read back, unless their bytes are cut short") {
  Random random(1, 0);
  for (int skipped = 0; skipped <= 32; ++skipped) {
    // Among zeros, the others have the longest codes.
    io::Numbers numbers(skipped % 2 == 0 ? 1000 : 0);
    for (int shift = 64 - 1; shift >= 32; --shift) numbers.push_back(random.next() >> shift);
    numbers.push_back(UINT32_MAX);
    io::BitWriter writer;
    writer.bits(0, skipped);
    writer.list(numbers);
    const std::string bytes = std::move(writer).finish();
    const auto read = [&](std::size_t size) {
      const std::vector<char> kept(bytes.data(), bytes.data() + size);  // With no room after it.
      io::BitReader reader({kept.data(), size});
      reader.bits(skipped);
      return reader.list();
    };
    CHECK(read(bytes.size()) == numbers);
    for (std::size_t cut = 1; cut <= 20; ++cut)
      CHECK_THROWS_AS(read(bytes.size() - cut), InputError);
  }
}

}  // namespace dudo
