// A run as 32-bit words: the layout's version, the floor, and three counts of iterations, each as
// its low and high half. Then the tree, depth first. A node is its age, how many children it has,
// each one's rung plus one, and the bits of its regrets and averages. The mix is not saved, as each
// epoch starts it again from the regrets.

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "io/bytes.hpp"
#include "multiway/floor.hpp"
#include "multiway/run.hpp"

namespace dudo::multiway {
namespace {

using Word = std::uint32_t;
using Writer = io::ByteWriter<std::vector<Word>>;
using Reader = io::ByteReader<>;

constexpr Word kLayout = 1;
constexpr std::size_t kSavedRowsPerAction = 2;
constexpr float kLargest = 1e12F;

std::string refusal(const char* fault) {
  return std::string("not a state of this solver: ") + fault;
}

void require(bool holds, const char* fault) {
  if (!holds) throw InputError(refusal(fault));
}

std::size_t saved_size(const Node& node) {
  return node.rows.size() / kRowsPerAction * kSavedRowsPerAction;
}

void write_node(Writer& writer, const Node& node) {
  writer.write<Word>(node.age);
  writer.write<Word>(node.children.size());
  for (const Node& child : node.children) writer.write<Word>(child.rung + 1);
  writer.write_all(std::span(node.rows).first(saved_size(node)));
  for (const Node& child : node.children) write_node(writer, child);
}

std::vector<Spots::Move> read_moves(Reader& reader, const KernelTables& tables, const Node& node) {
  const auto count = reader.read<Word>();
  reader.require(count <= reader.bytes_left() / sizeof(Word));
  require(node.may_challenge() || count > 0, "a seat has no move");
  std::vector<Word> steps(count);
  reader.read_all(steps);
  std::vector<Spots::Move> found;
  const auto take_if_next = [&](Spots::Move move) {
    const bool is_next = found.size() < count && std::cmp_equal(steps[found.size()], move.rung + 1);
    if (is_next) found.push_back(move);
    return is_next;
  };
  if (node.spot == kStart) {
    require(std::ranges::all_of(tables.passes(), take_if_next), "it lacks a pass");
  }
  std::ranges::for_each(tables.moves(node.rung, node.spot), take_if_next);
  require(found.size() == count, "it has a move that the rules forbid");
  return found;
}

void read_node(Reader& reader, const KernelTables& tables, Node& node, Seat mover) {
  node.age = static_cast<std::uint16_t>(reader.read<Word>());
  set_moves(tables, node, mover, read_moves(reader, tables, node));
  const std::span saved = std::span(node.rows).first(saved_size(node));
  reader.read_all(saved);
  require(std::ranges::all_of(saved, [](float x) { return x >= 0 && x < kLargest; }),
          "a number is out of range");
  if (!node.children.empty()) tables.kernels.restart(tables.side(mover), node.turn(), 1);
  for (Node& child : node.children) read_node(reader, tables, child, tables.next(mover));
}

}  // namespace

std::vector<std::uint32_t> Run::save() const {
  Writer writer;
  writer.buffer.reserve(static_cast<std::size_t>(entries()));
  writer.write(kLayout);
  writer.write<Word>(floor());
  writer.write_all(std::array{iterations_, scaled_at_, lowered_at_});
  write_node(writer, root_);
  return std::move(writer.buffer);
}

double Run::restored_bytes(std::uint64_t words) {
  return static_cast<double>(words) * sizeof(Word) * kRowsPerAction / kSavedRowsPerAction;
}

Run Run::restored(const MultiwayRound& round, std::span<const std::uint32_t> words) {
  Reader reader(io::bytes_of(words), refusal("it is cut short"));
  require(reader.read<Word>() == kLayout, "its layout is unknown");
  const auto floor = reader.read<std::int32_t>();
  require(floor == 0 || (is_opening(round, floor) && effective_floor(round, floor) == floor),
          "its floor is no opening");
  Run run(round, floor);
  run.iterations_ = reader.read<std::uint64_t>();
  run.scaled_at_ = reader.read<std::uint64_t>();
  run.lowered_at_ = reader.read<std::uint64_t>();
  require(run.scaled_at_ >= 1 && run.scaled_at_ <= run.iterations_ + 1, "its iterations disagree");
  run.root_ = {};
  read_node(reader, *run.tables_, run.root_, 0);
  require(reader.bytes_left() == 0, "it is too long");
  run.bytes_ = restored_bytes(words.size());
  return run;
}

}  // namespace dudo::multiway
