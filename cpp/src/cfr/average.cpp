#include "cfr/average.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "cfr/passes.hpp"

namespace dudo::cfr {
namespace {

/// Whether the openings below the floor are all passes, as a stored tree's floor requires.
bool shares_root(const GrowingTree& tree) {
  return tree.nodes[1].step == 0 && std::ranges::all_of(tree.children(0), [&](NodeId child) {
           return tree.nodes[child].step == 0 || rung_of(tree.nodes[child].step) >= tree.floor;
         });
}

/// Writes out one player's average, depth first.
class Averager {
 public:
  Averager(const GrowingTree& tree, const KernelTables& tables, Player player, Rounding rounding)
      : tree_(tree),
        spots_(tables.round().spots()),
        floor_(player == Player::kResponder && shares_root(tree) ? tree.floor : 0),
        steps_(std::ldexp(1, rounding.bits)),
        least_reach_(rounding.least_reach),
        frames_(tables.round().ladder().size() + 4) {
    const int size = tables.round().hands(player).size();
    for (auto& hands : frames_) hands.resize(size);
    for (int hand = 0; hand < size; ++hand) frames_[0][hand].reach = tables.weight(player, hand);
    if (player == Player::kOpener) {
      own_turn(0, &tables.forced(), 0);
    } else {
      their_turn(0, &tables.forced(), 0);
    }
  }

  [[nodiscard]] Tree finish() const { return builder_.finish(static_cast<Rung>(floor_)); }

 private:
  struct Hand {
    double reach = 0;  // Zero for a hand that does not get here.
    double total = 0;  // Of the actions that are kept.
    double claimed = 0;
    double so_far = 0;
    double best = 0;
  };

  /// The rounded probability of a hand's next claim, whose mean reach is `average`.
  double next_chance(Hand& hand, double average, bool may_challenge) const {
    // A remainder within the rounding of 32-bit sums is no challenge.
    const double rest = hand.reach - hand.claimed;
    const double total = hand.total + (may_challenge && rest > 1e-6 * hand.reach ? rest : 0);
    // Rounding the running sum makes the probabilities add up exactly.
    const double before = std::round(hand.so_far / total * steps_);
    hand.so_far += average;
    return (std::round(hand.so_far / total * steps_) - before) / steps_;
  }

  void their_turn(NodeId node, const ForcedPlay* forced, std::size_t depth) {
    const auto answer = [&](Rung rung, NodeId child) {
      builder_.enter(rung);
      own_turn(child, ForcedPlay::after(forced, rung), depth);
      builder_.leave();
    };
    if (forced == nullptr || (node == 0 && floor_ > 0)) {
      for (const NodeId child : tree_.children(node))
        answer(rung_of(tree_.nodes[child].step), child);
      return;
    }
    // A stored tree has no other passes, so here each low move gets a copy of the answer.
    std::map<Rung, NodeId> answers;
    for (const auto [rung, pass] : PassMoves(spots_, forced, tree_.floor).moves) {
      answers.emplace(rung, tree_.nodes[node].first_child + pass);
    }
    for (const NodeId child : tree_.children(node)) {
      if (tree_.nodes[child].step != 0) answers.emplace(rung_of(tree_.nodes[child].step), child);
    }
    for (const auto& [rung, child] : answers) answer(rung, child);
  }

  void own_turn(NodeId node, const ForcedPlay* forced, std::size_t depth) {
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
      const Rung rung = rung_of(tree_.nodes[child].step);
      builder_.enter(rung);
      bool played = false;
      for (const Entry& entry : tree_.entries_of(child)) {
        Hand& hand = hands[entry.hand];
        if (hand.reach <= 0) continue;
        const bool pinned = forced != nullptr && forced->pins(entry.hand);
        if (!pinned && (entry.average <= 0 || !is_kept(entry))) continue;
        const double chance = pinned ? forced->chance(entry.hand, rung)
                                     : next_chance(hand, entry.average, may_challenge);
        if (chance <= 0) continue;
        builder_.add(entry.hand, chance);
        // A pinned claim is made even if its reach is too small for a float.
        frames_[depth + 1][entry.hand].reach =
            std::max<double>(entry.average, std::numeric_limits<double>::min());
        played = true;
      }
      if (played) their_turn(child, ForcedPlay::after(forced, rung), depth + 1);
      for (const Entry& entry : tree_.entries_of(child)) frames_[depth + 1][entry.hand].reach = 0;
      builder_.leave();
    }
  }

  const GrowingTree& tree_;
  const Spots& spots_;
  int floor_;  // Of the stored tree.
  double steps_;
  double least_reach_;
  std::vector<std::vector<Hand>> frames_;
  TreeBuilder builder_;
};

}  // namespace

Tree average_strategy(const GrowingTree& tree, const KernelTables& tables, Player player,
                      Rounding rounding) {
  Tree average = Averager(tree, tables, player, rounding).finish();
  average.find_passes(tables.round());
  return average;
}

}  // namespace dudo::cfr
