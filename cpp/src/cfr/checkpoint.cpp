// A run's work in progress as 32-bit words, field by field: the mark of version 2, the floor, the
// sizes, the schedule, the nodes and the entries. Version 1 has no mark, and counts some seconds.

#include <algorithm>
#include <cmath>
#include <utility>

#include "cfr/passes.hpp"
#include "cfr/run.hpp"
#include "dudo/support/error.hpp"
#include "io/bytes.hpp"

namespace dudo::cfr {
namespace {

using Word = std::uint32_t;

/// No floor is this high, and version 1 begins with its floor.
constexpr std::uint32_t kVersion2 = 0xd0d00002;
constexpr std::size_t kWordsPerNode = 3;
static_assert(sizeof(Entry) == 6 * sizeof(Word), "entries are stored as they lie in memory");

constexpr std::array kEntryFloats{&Entry::regret, &Entry::challenge_regret, &Entry::probability,
                                  &Entry::recent, &Entry::average};
constexpr std::array kScheduleFields{
    &Schedule::iterations,    &Schedule::explored,     &Schedule::work,
    &Schedule::cycle_work,    &Schedule::cycles,       &Schedule::cycles_at_floor,
    &Schedule::settling_from, &Schedule::certified_at, &Schedule::value,
    &Schedule::last_worth,    &Schedule::secured};

constexpr const char* kRefusal = "the solver's saved state is not one of this round";

void require(bool holds) {
  if (!holds) throw InputError(kRefusal);
}

Schedule read_schedule(io::ByteReader<>& reader, bool is_version_1) {
  Schedule schedule;
  double cycle_seconds = 0;
  for (const auto field : kScheduleFields) {
    if (is_version_1 && field == &Schedule::cycle_work) cycle_seconds = reader.read<double>();
    schedule.*field = reader.read<double>();
  }
  // In place of all the work stood all the seconds. It matters only whether this cycle is the
  // first.
  if (is_version_1) schedule.work = schedule.cycle_work + (schedule.work == cycle_seconds ? 0 : 1);
  for (const double count : {schedule.iterations, schedule.explored, schedule.cycles}) {
    require(count >= 0 && count < 0x1p50);
  }
  for (const double work :
       {schedule.work, schedule.cycle_work, schedule.settling_from, schedule.certified_at}) {
    require(work >= 0 && std::isfinite(work));
  }
  return schedule;
}

void check_layout(const GrowingTree& tree) {
  const auto& nodes = tree.nodes;
  require(nodes.size() > 2 && nodes[0].step == 0 && nodes[0].first_child == 1 &&
          nodes[0].first_entry == 0 && nodes[1].first_entry == 0 &&
          nodes.back().first_child == tree.size() &&
          nodes.back().first_entry == tree.entries.size() &&
          std::ranges::is_sorted(nodes, {}, &Node::first_child) &&
          std::ranges::is_sorted(nodes, {}, &Node::first_entry));
  for (NodeId node = 0; node < tree.size(); ++node) require(nodes[node].first_child > node);
}

void check_entries(std::span<const Entry> entries, int hands) {
  int last = -1;
  for (const Entry& entry : entries) {
    require(entry.hand > last && entry.hand < hands);
    for (const auto field : kEntryFloats) require(std::isfinite(entry.*field));
    last = entry.hand;
  }
}

/// Checks enough for memory safety. A tree that is merely nonsense earns a bad certificate.
void find_spots(GrowingTree& tree, const KernelTables& tables, Player kept) {
  const Spots& spots = tables.round().spots();
  auto& nodes = tree.nodes;
  std::vector<const ForcedPlay*> forced_at(tree.size());
  forced_at[0] = &tables.forced();
  tree.for_each_node([&](NodeId node, NodeId /*parent*/, int depth) {
    const Player mover = player_after(depth);
    const PassMoves passes(spots, mover == kept ? nullptr : forced_at[node], tree.floor);
    require(tree.children(node).size() >= passes.spots.size());
    for (const NodeId child : tree.children(node)) {
      const NodeId place = child - nodes[node].first_child;
      const unsigned step = nodes[child].step;
      const bool is_pass = place < passes.spots.size();
      require(is_pass ? step == 0 : step > nodes[place == 0 ? node : child - 1].step);
      const Spot spot =
          is_pass ? passes.spots[place]
                  : spots.after(static_cast<Spot>(nodes[node].spot), nodes[child].step - 1);
      require(spot != kNoSpot);
      nodes[child].spot = static_cast<std::uint16_t>(spot);
      forced_at[child] = ForcedPlay::after(forced_at[node], rung_of(step));
      check_entries(tree.entries_of(child), tables.round().hands(mover).size());
    }
  });
}

}  // namespace

std::vector<std::uint32_t> Run::save() const {
  const GrowingTree& saved = tree();
  io::ByteWriter<std::vector<Word>> writer;
  writer.write(kVersion2);
  writer.write_all(std::array{floor_.rung, floor_.blind, floor_.blind_was_tried});
  writer.write<Word>(saved.nodes.size());
  writer.write<Word>(saved.entries.size());
  for (const auto field : kScheduleFields) writer.write(schedule_.*field);
  writer.buffer.reserve(writer.buffer.size() + (kWordsPerNode * saved.nodes.size()) +
                        (sizeof(Entry) / sizeof(Word) * saved.entries.size()));
  for (const Node& node : saved.nodes) {
    writer.write_all(
        std::array<Word, kWordsPerNode>{node.first_child, node.first_entry, node.step});
  }
  writer.write_all(saved.entries);
  return std::move(writer.buffer);
}

void Run::restore(std::span<const std::uint32_t> words) {
  const bool is_version_1 = words.empty() || words.front() != kVersion2;
  io::ByteReader<> reader(io::bytes_of(words.subspan(is_version_1 ? 0 : 1)), kRefusal);
  const Floor floor{.rung = reader.read<std::int32_t>(),
                    .blind = reader.read<std::int32_t>(),
                    .blind_was_tried = reader.read<std::int32_t>()};
  require(floor.lowest() >= 0 && floor.lowest() <= floor.rung &&
          floor.rung < tables_.round().ladder().size());
  const std::uint64_t nodes = reader.read<Word>();
  const std::uint64_t entries = reader.read<Word>();
  const Schedule schedule = read_schedule(reader, is_version_1);
  require(reader.bytes_left() ==
          (kWordsPerNode * sizeof(Word) * nodes) + (sizeof(Entry) * entries));

  GrowingTree saved{.nodes = std::vector<Node>(nodes),
                    .entries = std::vector<Entry>(entries),
                    .floor = floor_for_passes(tables_.subgame(), floor.lowest())};
  for (Node& node : saved.nodes) {
    node.first_child = reader.read<Word>();
    node.first_entry = reader.read<Word>();
    node.step =
        static_cast<std::uint16_t>(std::min<std::uint32_t>(reader.read<Word>(), UINT16_MAX));
  }
  reader.read_all(saved.entries);
  check_layout(saved);
  find_spots(saved, tables_, kept_);

  floor_ = floor;
  schedule_ = schedule;
  engine_ = Engine(tables_, std::move(saved));
  needs_reshaping_ = !is_version_1 && schedule.iterations > 0;
}

}  // namespace dudo::cfr
