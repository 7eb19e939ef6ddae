#include "cfr/average.hpp"

#include <algorithm>
#include <cmath>

namespace dudo::cfr {
namespace {

/// Writes out one player's average, depth first.
class Averager {
 public:
  Averager(const GrowingTree& tree, const Round& round, Player player, Rounding rounding)
      : tree_(tree),
        steps_(std::ldexp(1, rounding.bits)),
        least_reach_(rounding.least_reach),
        frames_(round.ladder().size() + 4) {
    const auto odds = round.hands(player).probabilities();
    for (auto& hands : frames_) hands.resize(odds.size());
    for (std::size_t hand = 0; hand < odds.size(); ++hand) frames_[0][hand].reach = odds[hand];
    if (player == Player::kOpener) {
      own_turn(0, 0);
    } else {
      their_turn(0, 0);
    }
  }

  [[nodiscard]] Tree finish(int floor) const { return builder_.finish(static_cast<Rung>(floor)); }

 private:
  struct Hand {
    double reach = 0;  // Zero for a hand that does not get here.
    double total = 0;  // Of the actions that are kept.
    double claimed = 0;
    double so_far = 0;
    double best = 0;
  };

  void their_turn(NodeId node, std::size_t depth) {
    for (const NodeId child : tree_.children(node)) {
      builder_.enter(rung_of(tree_.nodes[child].step));
      own_turn(child, depth);
      builder_.leave();
    }
  }

  void own_turn(NodeId node, std::size_t depth) {
    std::vector<Hand>& hands = frames_[depth];
    const auto all = tree_.entries_below(node);
    const bool may_challenge = tree_.nodes[node].step != 0;
    const auto is_kept = [&](const Entry& entry) {
      return entry.average >=
             (may_challenge ? least_reach_ : std::min(least_reach_, hands[entry.hand].best));
    };
    for (const Entry& entry : all) hands[entry.hand] = {.reach = hands[entry.hand].reach};
    for (const Entry& entry : all) {
      Hand& hand = hands[entry.hand];
      hand.claimed += entry.average;
      hand.best = std::max<double>(hand.best, entry.average);
    }
    for (const Entry& entry : all) hands[entry.hand].total += is_kept(entry) ? entry.average : 0;

    for (const NodeId child : tree_.children(node)) {
      builder_.enter(rung_of(tree_.nodes[child].step));
      bool played = false;
      for (const Entry& entry : tree_.entries_of(child)) {
        Hand& hand = hands[entry.hand];
        if (hand.reach <= 0 || entry.average <= 0 || !is_kept(entry)) continue;
        // A remainder within the rounding of 32-bit sums is no challenge.
        const double rest = hand.reach - hand.claimed;
        const double total = hand.total + (may_challenge && rest > 1e-6 * hand.reach ? rest : 0);
        // Rounding the running sum makes the probabilities add up exactly.
        const double before = std::round(hand.so_far / total * steps_);
        hand.so_far += entry.average;
        const double steps = std::round(hand.so_far / total * steps_) - before;
        if (steps <= 0) continue;
        builder_.add(entry.hand, steps / steps_);
        frames_[depth + 1][entry.hand].reach = entry.average;
        played = true;
      }
      if (played) their_turn(child, depth + 1);
      for (const Entry& entry : tree_.entries_of(child)) frames_[depth + 1][entry.hand].reach = 0;
      builder_.leave();
    }
  }

  const GrowingTree& tree_;
  double steps_;
  double least_reach_;
  std::vector<std::vector<Hand>> frames_;
  TreeBuilder builder_;
};

}  // namespace

Tree average_strategy(const GrowingTree& tree, const Round& round, Player player,
                      Rounding rounding) {
  const bool with_pass = player == Player::kResponder && tree.has_pass();
  Tree average = Averager(tree, round, player, rounding).finish(with_pass ? tree.floor : 0);
  average.find_passes(round);
  return average;
}

}  // namespace dudo::cfr
