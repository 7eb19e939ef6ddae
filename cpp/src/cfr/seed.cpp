// The tree that a run starts from.

#include <algorithm>
#include <map>
#include <utility>

#include "cfr/growing_tree.hpp"
#include "cfr/passes.hpp"
#include "cfr/tables.hpp"
#include "cfr/tuning.hpp"

namespace dudo::cfr {
namespace {

/// A pinned mix is held by regrets in its proportions, so large that play cannot move them. So the
/// kernels need know nothing of pins.
constexpr float kPinnedRegret = 1e15F;

/// Writes the seed level by level. Every node has an entry for every hand.
class Seeder {
 public:
  Seeder(const Tables& tables, Player kept, int floor)
      : tables_(tables), spots_(tables.round().spots()), kept_(kept), first_opening_(floor) {
    tree_.floor = floor_for_passes(tables.subgame(), floor);
  }

  GrowingTree tree() {
    tree_.add_node(1, kNoMove);
    places_ = {{.script = &tables_.script(), .parent = 0, .mover = Player::kOpener}};
    for (NodeId node = 0; node < places_.size(); ++node) {
      tree_.nodes[node].first_child = static_cast<NodeId>(places_.size());
      expand(node);
    }
    tree_.add_node(static_cast<NodeId>(places_.size()), kNoMove);
    return std::move(tree_);
  }

 private:
  struct Place {
    const Script* script;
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
    const Script* script = places_[node].script;
    const auto spot = static_cast<Spot>(tree_.nodes[node].spot);
    std::map<Rung, float> moves;  // And how often a hand that is not pinned makes each.
    const Passes passes(spots_, places_[node].mover == kept_ ? nullptr : script, tree_.floor);
    if (!passes.spots.empty()) {
      const float share = 1 / static_cast<float>(passes.spots.size());
      for (const Spot pass : passes.spots) add_child(node, {.rung = kNoRung, .to = pass}, share);
    } else if (node == 0 ? !script->pins_every_hand() : tree_.nodes[node].step == 0) {
      const int lowest = node == 0 ? first_opening_ : tree_.floor;
      moves[std::ranges::lower_bound(spots_.moves(spot), lowest, {}, &Spots::Move::rung)->rung] = 1;
    }
    for (const Script& held : script != nullptr ? script->children() : std::span<const Script>()) {
      moves.try_emplace(held.move().rung, 0);
    }
    if (tries_all_at(node)) {
      for (const auto [rung, to] : spots_.moves(spot)) {
        const bool thinkable = tables_.truth(to) > kTuning.brief.least_chance;
        if (rung >= tree_.floor && thinkable) moves.try_emplace(rung, 0);
      }
    }
    for (const auto& [rung, share] : moves) {
      add_child(node, {.rung = rung, .to = spots_.after(spot, rung)}, share);
    }
  }

  void add_child(NodeId node, Spots::Move move, float share) {
    const auto [script, parent, mover] = places_[node];
    const Script* next = Script::after(script, move.rung);
    places_.push_back({.script = next, .parent = node, .mover = other(mover)});
    tree_.add_node(/*first_child=*/0, move);  // Set when the loop gets there.
    for (int hand = 0; hand < tables_.round().hands(mover).size(); ++hand) {
      const bool pinned = script != nullptr && script->pins(hand);
      const float chance = pinned ? static_cast<float>(script->chance(hand, move.rung)) : share;
      const float arriving = parent == 0
                                 ? tables_.odds(mover)[hand]
                                 : tree_.entries[tree_.nodes[parent].first_entry + hand].average;
      Entry& entry = tree_.entries.emplace_back(new_entry(hand, chance, chance * arriving));
      if (next != nullptr || tries_all_at(node)) entry.idle = kHeld;
      if (!pinned) continue;
      entry.regret = kPinnedRegret * chance;
      entry.challenge_regret =
          kPinnedRegret * static_cast<float>(script->chance(hand, Choice::kChallenge));
    }
  }

  const Tables& tables_;
  const Spots& spots_;
  Player kept_;
  int first_opening_;
  std::vector<Place> places_;  // By node.
  GrowingTree tree_;
};

}  // namespace

GrowingTree GrowingTree::seed(const Tables& tables, Player kept, int floor) {
  return Seeder(tables, kept, floor).tree();
}

}  // namespace dudo::cfr
