// A run as 32-bit words: the layout's version, the floor, and three counts of iterations, each as
// its low and high half. Then the tree, depth first. A node is its age, how many children it has,
// each one's rung plus one, and the bits of its rows.

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "multiway/floor.hpp"
#include "multiway/run.hpp"

namespace dudo::multiway {
namespace {

using Words = std::vector<std::uint32_t>;

constexpr std::uint32_t kLayout = 1;
constexpr unsigned kWordBits = 32;
constexpr float kLargest = 1e12F;

void require(bool holds, const char* fault) {
  if (!holds) throw InputError(std::string("not a state of this solver: ") + fault);
}

void write(const Node& node, Words& words) {
  words.push_back(node.age);
  words.push_back(node.children.size());
  for (const Node& child : node.children) words.push_back(child.rung + 1);
  for (const float number : node.rows) words.push_back(std::bit_cast<std::uint32_t>(number));
  for (const Node& child : node.children) write(child, words);
}

class Reader {
 public:
  explicit Reader(std::span<const std::uint32_t> words) : words_(words) {}

  [[nodiscard]] bool is_done() const { return words_.empty(); }

  std::span<const std::uint32_t> take(std::size_t count) {
    require(count <= words_.size(), "it is cut short");
    const auto taken = words_.first(count);
    words_ = words_.subspan(count);
    return taken;
  }
  std::uint32_t word() { return take(1).front(); }
  std::uint64_t count() {
    const auto halves = take(2);
    return halves[0] | (std::uint64_t{halves[1]} << kWordBits);
  }

  void read(const Tables& tables, Node& node, Seat mover) {
    node.age = static_cast<std::uint16_t>(word());
    set_moves(tables, node, mover, moves(tables, node));
    const auto bits = take(node.rows.size());
    std::ranges::transform(bits, node.rows.begin(),
                           [](std::uint32_t word) { return std::bit_cast<float>(word); });
    require(std::ranges::all_of(node.rows, [](float x) { return x >= 0 && x < kLargest; }),
            "a number is out of range");
    for (Node& child : node.children) read(tables, child, tables.next(mover));
  }

 private:
  std::vector<Spots::Move> moves(const Tables& tables, const Node& node) {
    auto steps = take(word());
    require(node.may_challenge() || !steps.empty(), "a seat has no move");
    std::vector<Spots::Move> found;
    const auto take_if_next = [&](Spots::Move move) {
      const bool is_next = !steps.empty() && std::cmp_equal(steps.front(), move.rung + 1);
      if (is_next) found.push_back(move);
      steps = steps.subspan(is_next ? 1 : 0);
      return is_next;
    };
    if (node.spot == kStart) {
      require(std::ranges::all_of(tables.passes(), take_if_next), "it lacks a pass");
    }
    std::ranges::for_each(tables.moves(node.rung, node.spot), take_if_next);
    require(steps.empty(), "it has a move that the rules forbid");
    return found;
  }

  std::span<const std::uint32_t> words_;
};

}  // namespace

std::vector<std::uint32_t> Run::save() const {
  Words words{kLayout, static_cast<std::uint32_t>(floor())};
  words.reserve(static_cast<std::size_t>(entries()));
  for (const std::uint64_t count : {iterations_, scaled_at_, lowered_at_}) {
    words.push_back(static_cast<std::uint32_t>(count));
    words.push_back(static_cast<std::uint32_t>(count >> kWordBits));
  }
  write(root_, words);
  return words;
}

Run Run::restored(const MultiwayRound& round, std::span<const std::uint32_t> words) {
  Reader reader(words);
  require(reader.word() == kLayout, "its layout is unknown");
  const auto floor = static_cast<int>(reader.word());
  require(floor == 0 || (is_opening(round, floor) && effective_floor(round, floor) == floor),
          "its floor is no opening");
  Run run(round, floor);
  run.iterations_ = reader.count();
  run.scaled_at_ = reader.count();
  run.lowered_at_ = reader.count();
  require(run.scaled_at_ >= 1 && run.scaled_at_ <= run.iterations_ + 1, "its iterations disagree");
  run.root_ = {};
  reader.read(*run.tables_, run.root_, 0);
  require(reader.is_done(), "it is too long");
  run.bytes_ = static_cast<double>(words.size_bytes());
  return run;
}

}  // namespace dudo::multiway
