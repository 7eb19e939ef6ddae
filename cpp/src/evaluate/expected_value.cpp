#include "dudo/evaluate/expected_value.hpp"

#include <array>
#include <cstdint>
#include <deque>
#include <numeric>

#include "evaluate/uniform.hpp"
#include "ranges/range.hpp"
#include "ranges/showdown.hpp"

namespace dudo {
namespace {

/// A player's place in their own tree.
struct Side {
  NodeId node;
  const Range* range;
};

/// Walks the histories that both players' trees reach.
class ValueWalk {
 public:
  ValueWalk(const Strategy& opener, const Strategy& responder, const Poll& poll)
      : round_(opener.round()),
        spots_(round_.spots()),
        trees_{&opener.tree(Player::kOpener), &responder.tree(Player::kResponder)},
        poll_(poll),
        showdown_(round_, Player::kOpener) {}

  double value(const Subgame& subgame) {
    const Player first = subgame.mover();
    const Range movers = Range::prior(subgame, first);
    const Range waiters = Range::prior(subgame, other(first));
    const auto history = subgame.history();
    return turn(history.size(), subgame.spot(),
                {.node = trees_[seat(first)]->find(history), .range = &movers},
                {.node = trees_[seat(other(first))]->find(history), .range = &waiters});
  }

 private:
  /// The value of all play after `depth` moves.
  double turn(std::size_t depth, Spot spot, Side mover, Side waiter) {
    if (poll_ && ++turns_ % kTurnsPerPoll == 0) poll_(0);
    const Player player = player_after(depth);
    while (depth >= ranges_.size()) ranges_.emplace_back(round_, player_after(ranges_.size()));
    const Tree& tree = *trees_[seat(player)];
    ByCount challenging = mover.range->by_count(spots_.tally(spot));
    double value = 0;
    if (tree.off_tree == OffTree::kUniform) {
      for (const auto move : spots_.moves(spot)) value += after(depth, move, mover, waiter);
      value += ending(player, spot, challenging, *waiter.range);
      return value * uniform_chance(spots_, spot);
    }
    if (mover.node == kNoNode) return ending(player, spot, challenging, *waiter.range);
    Range& part = ranges_[depth];
    for (const NodeId child : tree.children(mover.node)) {
      part.take_part(*mover.range, tree.hands_at(child), tree.probabilities_at(child));
      if (part.empty()) continue;
      challenging -= part.by_count(spots_.tally(spot));
      const Spots::Move move{.rung = tree.rung[child], .to = spots_.after(spot, tree.rung[child])};
      value += after(depth, move, {.node = child, .range = &part}, waiter);
    }
    return value + ending(player, spot, challenging, *waiter.range);
  }

  double after(std::size_t depth, Spots::Move move, Side moved, Side listener) {
    listener.node = trees_[seat(player_after(depth + 1))]->child(listener.node, move.rung);
    return turn(depth + 1, move.to, listener, moved);
  }

  [[nodiscard]] double ending(Player ender, Spot spot, const ByCount& enders,
                              const Range& moved) const {
    if (spot == kStart) return 0;
    const ByCount& movers = moved.by_count(spots_.tally(spot));
    const bool opens = ender == Player::kOpener;
    const ByCount values = showdown_.by_count(other(ender), spot, opens ? movers : enders);
    const ByCount& openers = opens ? enders : movers;
    return std::inner_product(openers.begin(), openers.begin() + round_.dice(Player::kOpener) + 1,
                              values.begin(), 0.0);
  }

  static constexpr std::uint64_t kTurnsPerPoll = 1 << 14;

  const Round& round_;
  const Spots& spots_;
  std::array<const Tree*, 2> trees_;
  const Poll& poll_;
  Showdown showdown_;
  std::uint64_t turns_ = 0;
  std::deque<Range> ranges_;  // The mover's, after each move.
};

}  // namespace

double expected_value(const Subgame& subgame, const Strategy& opener, const Strategy& responder,
                      const Poll& poll) {
  const Strategy first = opener.for_round(subgame.round());
  const Strategy second = responder.for_round(subgame.round());
  if (first.tree(Player::kOpener).off_tree == OffTree::kUniform &&
      second.tree(Player::kResponder).off_tree == OffTree::kUniform) {
    return uniform_value(subgame, Player::kOpener);
  }
  return ValueWalk(first, second, poll).value(subgame);
}

double expected_value(const Strategy& opener, const Strategy& responder, const Poll& poll) {
  return expected_value(opener.round(), opener, responder, poll);
}

}  // namespace dudo
