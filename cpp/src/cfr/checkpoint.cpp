// A run's work in progress as 32-bit words, field by field: the mark of version 2, the floor, the
// sizes, the schedule, the nodes and the entries. Version 1 has no mark, and counts some seconds.

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "cfr/passes.hpp"
#include "cfr/run.hpp"
#include "dudo/support/error.hpp"

namespace dudo::cfr {
namespace {

/// No floor is this high, and version 1 begins with its floor.
constexpr std::uint32_t kVersion2 = 0xd0d00002;
constexpr std::size_t kWordsPerNode = 3;
constexpr std::size_t kWordsPerEntry = 6;
constexpr unsigned kHalfWord = 16;

constexpr std::array kEntryFloats{&Entry::regret, &Entry::challenge_regret, &Entry::probability,
                                  &Entry::recent, &Entry::average};
constexpr std::array kScheduleFields{
    &Schedule::iterations,    &Schedule::explored,     &Schedule::work,
    &Schedule::cycle_work,    &Schedule::cycles,       &Schedule::cycles_at_floor,
    &Schedule::settling_from, &Schedule::certified_at, &Schedule::value,
    &Schedule::last_worth,    &Schedule::secured};

void require(bool holds) {
  if (!holds) throw InputError("the solver's saved state is not one of this round");
}

class Reader {
 public:
  explicit Reader(std::span<const std::uint32_t> words) : words_(words) {}

  [[nodiscard]] std::size_t left() const { return words_.size(); }
  std::uint32_t word() {
    require(!words_.empty());
    return std::exchange(words_, words_.subspan(1)).front();
  }
  std::int32_t integer() { return static_cast<std::int32_t>(word()); }
  double real() {
    const std::uint64_t low = word();
    return std::bit_cast<double>(low | (std::uint64_t{word()} << 32U));
  }

 private:
  std::span<const std::uint32_t> words_;
};

Schedule read_schedule(Reader& reader, bool is_version_1) {
  Schedule schedule;
  double cycle_seconds = 0;
  for (const auto field : kScheduleFields) {
    if (is_version_1 && field == &Schedule::cycle_work) cycle_seconds = reader.real();
    schedule.*field = reader.real();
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
void find_spots(GrowingTree& tree, const Tables& tables, Player kept) {
  const Spots& spots = tables.round().spots();
  auto& nodes = tree.nodes;
  std::vector<const Script*> scripts(tree.size());
  scripts[0] = &tables.script();
  tree.for_each_node([&](NodeId node, NodeId /*parent*/, int depth) {
    const Player mover = player_after(depth);
    const Passes passes(spots, mover == kept ? nullptr : scripts[node], tree.floor);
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
      scripts[child] = Script::after(scripts[node], rung_of(step));
      check_entries(tree.entries_of(child), tables.round().hands(mover).size());
    }
  });
}

}  // namespace

std::vector<std::uint32_t> Run::save() const {
  const GrowingTree& saved = tree();
  std::vector<std::uint32_t> words{kVersion2};
  for (const std::int32_t field : {floor_.rung, floor_.blind, floor_.blind_was_tried}) {
    words.push_back(static_cast<std::uint32_t>(field));
  }
  words.push_back(static_cast<std::uint32_t>(saved.nodes.size()));
  words.push_back(static_cast<std::uint32_t>(saved.entries.size()));
  for (const auto field : kScheduleFields) {
    const auto bits = std::bit_cast<std::uint64_t>(schedule_.*field);
    words.push_back(static_cast<std::uint32_t>(bits));
    words.push_back(static_cast<std::uint32_t>(bits >> 32U));
  }
  words.reserve(words.size() + (kWordsPerNode * saved.nodes.size()) +
                (kWordsPerEntry * saved.entries.size()));
  for (const Node& node : saved.nodes) {
    words.insert(words.end(), {node.first_child, node.first_entry, node.step});
  }
  for (const Entry& entry : saved.entries) {
    for (const auto field : kEntryFloats)
      words.push_back(std::bit_cast<std::uint32_t>(entry.*field));
    words.push_back(entry.hand | (std::uint32_t{entry.idle} << kHalfWord));
  }
  return words;
}

void Run::restore(std::span<const std::uint32_t> words) {
  const bool is_version_1 = words.empty() || words.front() != kVersion2;
  Reader reader(words.subspan(is_version_1 ? 0 : 1));
  const Floor floor{
      .rung = reader.integer(), .blind = reader.integer(), .blind_was_tried = reader.integer()};
  require(floor.lowest() >= 0 && floor.lowest() <= floor.rung &&
          floor.rung < tables_.round().ladder().size());
  const std::uint64_t nodes = reader.word();
  const std::uint64_t entries = reader.word();
  const Schedule schedule = read_schedule(reader, is_version_1);
  require(reader.left() == (kWordsPerNode * nodes) + (kWordsPerEntry * entries));

  GrowingTree saved{.nodes = std::vector<Node>(nodes),
                    .entries = std::vector<Entry>(entries),
                    .floor = floor_for_passes(tables_.subgame(), floor.lowest())};
  for (Node& node : saved.nodes) {
    node.first_child = reader.word();
    node.first_entry = reader.word();
    node.step = static_cast<std::uint16_t>(std::min<std::uint32_t>(reader.word(), UINT16_MAX));
  }
  for (Entry& entry : saved.entries) {
    for (const auto field : kEntryFloats) entry.*field = std::bit_cast<float>(reader.word());
    const std::uint32_t halves = reader.word();
    entry.hand = static_cast<std::uint16_t>(halves);
    entry.idle = static_cast<std::uint16_t>(halves >> kHalfWord);
  }
  check_layout(saved);
  find_spots(saved, tables_, kept_);

  floor_ = floor;
  schedule_ = schedule;
  engine_ = Engine(tables_, std::move(saved));
  needs_reshaping_ = !is_version_1 && schedule.iterations > 0;
}

}  // namespace dudo::cfr
