// The tree that a run starts from.

#include <algorithm>
#include <map>
#include <utility>

#include "cfr/growing_tree.hpp"
#include "cfr/kernel_tables.hpp"
#include "cfr/passes.hpp"
#include "cfr/tuning.hpp"

namespace dudo::cfr {
namespace {

/// A pinned mix is held by regrets in its proportions, so large that play cannot move them, however
/// long they are discounted. So the kernels need know nothing of pins.
constexpr float kPinnedRegret = 1e25F;

/// Writes the initial tree level by level. Every node has an entry for every hand.
class InitialTreeBuilder {
 public:
  InitialTreeBuilder(const KernelTables& tables, Player kept, int floor)
      : tables_(tables), spots_(tables.round().spots()), kept_(kept), first_opening_(floor) {
    tree_.floor = floor_for_passes(tables.subgame(), floor);
  }

  GrowingTree tree() {
    tree_.add_node(1, kNoMove);
    places_ = {{.forced = &tables_.forced(), .parent = 0, .mover = Player::kOpener}};
    for (NodeId node = 0; node < places_.size(); ++node) {
      tree_.nodes[node].first_child = static_cast<NodeId>(places_.size());
      expand(node);
    }
    tree_.add_node(static_cast<NodeId>(places_.size()), kNoMove);
    return std::move(tree_);
  }

 private:
  struct Place {
    const ForcedPlay* forced;
    NodeId parent;
    Player mover;
  };

  /// The adversary may make a subgame's first moves with every hand from the start. One that it
  /// found only while the run settles would go unanswered, and look better than it is.
  [[nodiscard]] bool tries_all_at(NodeId node) const {
    const Subgame& subgame = tables_.subgame();
    // The history leads there in a line from the root.
    return !subgame.is_whole() && kept_ != subgame.mover() && node == subgame.history().size();
  }

  void expand(NodeId node) {
    const ForcedPlay* forced = places_[node].forced;
    const auto spot = static_cast<Spot>(tree_.nodes[node].spot);
    std::map<Rung, float> moves;  // And how often a hand that is not pinned makes each.
    const PassMoves passes(spots_, places_[node].mover == kept_ ? nullptr : forced, tree_.floor);
    if (!passes.spots.empty()) {
      const float share = 1 / static_cast<float>(passes.spots.size());
      for (const Spot pass : passes.spots) add_child(node, {.rung = kNoRung, .to = pass}, share);
    } else if (node == 0 ? !forced->pins_every_hand() : tree_.nodes[node].step == 0) {
      const int lowest = node == 0 ? first_opening_ : tree_.floor;
      moves[std::ranges::lower_bound(spots_.moves(spot), lowest, {}, &Spots::Move::rung)->rung] = 1;
    }
    for (const ForcedPlay& held :
         forced != nullptr ? forced->children() : std::span<const ForcedPlay>()) {
      moves.try_emplace(held.move().rung, 0);
    }
    if (tries_all_at(node)) {
      for (const auto [rung, to] : spots_.moves(spot)) {
        const bool thinkable = tables_.truth(to) > kTuning.subgame_start.least_chance;
        if (rung >= tree_.floor && thinkable) moves.try_emplace(rung, 0);
      }
    }
    for (const auto& [rung, share] : moves) {
      add_child(node, {.rung = rung, .to = spots_.after(spot, rung)}, share);
    }
  }

  void add_child(NodeId node, Spots::Move move, float share) {
    const auto [forced, parent, mover] = places_[node];
    const ForcedPlay* next = ForcedPlay::after(forced, move.rung);
    places_.push_back({.forced = next, .parent = node, .mover = other(mover)});
    tree_.add_node(/*first_child=*/0, move);  // Set when the loop gets there.
    for (int hand = 0; hand < tables_.round().hands(mover).size(); ++hand) {
      const bool pinned = forced != nullptr && forced->pins(hand);
      const float chance = pinned ? static_cast<float>(forced->chance(hand, move.rung)) : share;
      const float arriving = parent == 0
                                 ? tables_.odds(mover)[hand]
                                 : tree_.entries[tree_.nodes[parent].first_entry + hand].average;
      Entry& entry = tree_.entries.emplace_back(new_entry(hand, chance, chance * arriving));
      if (next != nullptr || tries_all_at(node)) entry.idle = kHeld;
      if (!pinned) continue;
      entry.regret = kPinnedRegret * chance;
      entry.challenge_regret =
          kPinnedRegret * static_cast<float>(forced->chance(hand, Choice::kChallenge));
    }
  }

  const KernelTables& tables_;
  const Spots& spots_;
  Player kept_;
  int first_opening_;
  std::vector<Place> places_;  // By node.
  GrowingTree tree_;
};

}  // namespace

GrowingTree GrowingTree::initial(const KernelTables& tables, Player kept, int floor) {
  return InitialTreeBuilder(tables, kept, floor).tree();
}

}  // namespace dudo::cfr
