#include "cfr/growing_tree.hpp"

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
        frames_(round.ladder().size() + 3) {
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
      builder_.enter(static_cast<Rung>(tree_.nodes[child].claim - 1));
      own_turn(child, depth);
      builder_.leave();
    }
  }

  void own_turn(NodeId node, std::size_t depth) {
    std::vector<Hand>& hands = frames_[depth];
    const auto all = tree_.entries_below(node);
    const bool may_challenge = tree_.nodes[node].claim != 0;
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
      builder_.enter(static_cast<Rung>(tree_.nodes[child].claim - 1));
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

GrowingTree GrowingTree::seed(const Round& round, Player kept, int floor) {
  const Ladder& ladder = round.ladder();
  int opening = floor;
  while (opening + 1 < ladder.size() && !ladder.may_open(opening)) ++opening;
  const auto below = std::views::iota(0, floor);
  const bool pass = kept == Player::kResponder &&
                    std::ranges::any_of(below, [&](int rung) { return ladder.may_open(rung); });

  GrowingTree tree;
  tree.floor = floor;
  const auto openers = round.hands(Player::kOpener).probabilities();
  tree.add_node(1, kNoRung);
  if (pass) {
    tree.add_node(2, kNoRung, openers);
    tree.add_node(3, floor, round.hands(Player::kResponder).probabilities());
  } else {
    tree.add_node(2, opening, openers);
  }
  tree.add_node(static_cast<NodeId>(tree.nodes.size()), kNoRung);
  return tree;
}

void GrowingTree::add_node(NodeId first_child, int rung, std::span<const double> odds,
                           float probability, float reach) {
  nodes.push_back({.first_child = first_child,
                   .first_entry = static_cast<std::uint32_t>(entries.size()),
                   .claim = static_cast<std::uint32_t>(rung + 1)});
  for (std::size_t hand = 0; hand < odds.size(); ++hand) {
    entries.push_back(new_entry(hand, probability, reach * static_cast<float>(odds[hand])));
  }
}

Tree average_strategy(const GrowingTree& tree, const Round& round, Player player,
                      Rounding rounding) {
  const bool with_pass = player == Player::kResponder && tree.has_pass();
  return Averager(tree, round, player, rounding).finish(with_pass ? tree.floor : 0);
}

}  // namespace dudo::cfr
