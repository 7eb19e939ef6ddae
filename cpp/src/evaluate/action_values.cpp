#include "dudo/evaluate/action_values.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

namespace dudo {
namespace {

using ByCount = std::array<double, kMaxDice + 1>;

/// Weights on the opponent's hands, and their sums by how many dice count toward each face.
struct Range {
  std::vector<double> weights;
  std::array<ByCount, kMaxFaces> sums{};
  bool empty = true;
};

/// One hand's best replies to the opponent's tree. Values are weighted by the range.
class Replies {
 public:
  Replies(const Round& round, const Tree& opposing, Player player, int hand)
      : round_(round), tree_(opposing), theirs_(round.hands(other(player))), player_(player) {
    for (const Player claimant : kPlayers) {
      for (int rung = 0; rung < round.ladder().size(); ++rung) {
        const int own = round.hands(player).counts(round.ladder().claim(rung).face)[hand];
        ByCount& row = payoffs_[seat(claimant)].emplace_back();
        for (int count = 0; count <= theirs_.dice(); ++count) {
          row[count] = round.payoff(player, claimant, rung, own + count);
        }
      }
    }
  }

  [[nodiscard]] Range prior() const {
    Range range{.weights = std::vector<double>(theirs_.size())};
    for (int hand = 0; hand < theirs_.size(); ++hand) {
      add(range, hand, theirs_.probabilities()[hand]);
    }
    return range;
  }

  /// The part of `range` that makes the opponent's claim at `node`.
  [[nodiscard]] Range making(NodeId node, const Range& range) const {
    Range part{.weights = std::vector<double>(theirs_.size())};
    for (const auto entry : tree_.entries(node)) {
      const std::uint32_t hand = tree_.hand[entry];
      add(part, hand, range.weights[hand] * tree_.probability[entry]);
    }
    return part;
  }

  /// Calls `visit(rung, value)` for each legal action at the player's turn.
  template <class Visit>
  void for_each_action(NodeId node, const Range& range, Visit visit) const {
    const Rung last = tree_.rung[node];
    NodeId previous = kNoNode;
    double value = 0;
    const auto end = static_cast<Rung>(round_.ladder().size());
    for (auto rung = static_cast<Rung>(last + 1); rung < end; ++rung) {
      if (!round_.ladder().may_follow(last, rung)) continue;
      const NodeId child = tree_.child(node, rung);
      // Openings below the floor share one node, which never challenges, and so one value.
      if (child == kNoNode || child != previous) value = after_claim(child, rung, range);
      previous = child;
      visit(rung, value);
    }
    if (last != kNoRung) visit(Choice::kChallenge, showdown(other(player_), last, range));
  }

 private:
  void add(Range& range, std::size_t hand, double weight) const {
    if (weight <= 0) return;
    range.weights[hand] = weight;
    range.empty = false;
    for (int face = 1; face <= round_.rules().faces; ++face) {
      range.sums[face - 1][theirs_.counts(static_cast<Face>(face))[hand]] += weight;
    }
  }

  [[nodiscard]] double showdown(Player claimant, Rung rung, const Range& range) const {
    const ByCount& sums = range.sums[number(round_.ladder().claim(rung).face) - 1];
    return std::inner_product(sums.begin(), sums.begin() + theirs_.dice() + 1,
                              payoffs_[seat(claimant)][rung].begin(), 0.0);
  }

  [[nodiscard]] double after_claim(NodeId node, Rung rung, const Range& range) const {
    // Every hand challenges, apart from the parts that raise.
    double value = showdown(player_, rung, range);
    if (node == kNoNode) return value;
    for (const NodeId raise : tree_.children(node)) {
      const Range raisers = making(raise, range);
      if (!raisers.empty) value += best(raise, raisers) - showdown(player_, rung, raisers);
    }
    return value;
  }

  [[nodiscard]] double best(NodeId node, const Range& range) const {
    double most = -std::numeric_limits<double>::infinity();
    for_each_action(node, range,
                    [&](Rung /*rung*/, double value) { most = std::max(most, value); });
    return most;
  }

  const Round& round_;
  const Tree& tree_;
  const Hands& theirs_;
  Player player_;
  std::array<std::vector<ByCount>, 2> payoffs_;  ///< By claimant and rung.
};

}  // namespace

std::vector<ActionValue> action_values(const Strategy& strategy, int hand,
                                       std::span<const Rung> history) {
  const Player player = player_after(history.size());
  const auto opposing = strategy.explicit_tree(other(player));
  const Replies replies(strategy.round(), *opposing, player, hand);
  Range range = replies.prior();
  NodeId node = 0;
  for (std::size_t turn = 0; turn < history.size(); ++turn) {
    node = opposing->child(node, history[turn]);
    if (node == kNoNode) return {};
    if (player_after(turn) != player) range = replies.making(node, range);
  }
  if (range.empty) return {};
  const double total = std::accumulate(range.weights.begin(), range.weights.end(), 0.0);
  std::vector<ActionValue> values;
  replies.for_each_action(node, range, [&](Rung rung, double value) {
    values.push_back({.rung = rung, .value = value / total});
  });
  return values;
}

}  // namespace dudo
