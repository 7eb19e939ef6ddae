#include "match/flat.hpp"

#include <cstdint>
#include <utility>

#include "dudo/strategy/packing.hpp"
#include "io/bits.hpp"

namespace dudo::flat {
namespace {

using io::BitReader;
using io::BitWriter;
using io::Numbers;

Tree read_tree(BitReader& reader) {
  PackedTree packed;
  packed.floor = static_cast<Rung>(reader.bits(16));
  packed.uniform = reader.bits(1) == 1;
  packed.hand_bits = static_cast<int>(reader.bits(8));
  packed.probability_bits = static_cast<int>(reader.bits(8));
  const Numbers rungs = reader.list();
  packed.rung.reserve(rungs.size());
  for (const std::uint32_t above : rungs) packed.rung.push_back(static_cast<Rung>(above - 1));
  for (Numbers* list :
       {&packed.children, &packed.entries, &packed.hand_step, &packed.probability}) {
    *list = reader.list();
  }
  return unpack(std::move(packed));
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
