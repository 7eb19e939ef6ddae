#include "cfr/warm_start.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cfr/passes.hpp"
#include "cfr/tuning.hpp"

namespace dudo::cfr {
namespace {

constexpr float kAbsent = -1;

/// Walks the initial tree and the two stored trees together, level by level.
class WarmStarter {
 public:
  WarmStarter(const KernelTables& tables, Player kept, Floor floor, const Strategy& start)
      : tables_(tables),
        spots_(tables.round().spots()),
        kept_(kept),
        floor_(floor),
        initial_(GrowingTree::initial(tables, kept, floor.lowest())),
        stored_{&start.tree(Player::kOpener), &start.tree(Player::kResponder)},
        hands_(std::max(tables.padded_hands(Player::kOpener),
                        tables.padded_hands(Player::kResponder))) {}

  GrowingTree tree() {
    tree_.floor = initial_.floor;
    tree_.add_node(1, kNoMove);
    places_ = {{.move = kNoMove,
                .forced = &tables_.forced(),
                .mover = Player::kOpener,
                .in_initial = 0,
                .stored = {0, 0},
                .reach = 1}};
    for (NodeId node = 0; node < places_.size(); ++node) {
      tree_.nodes[node].first_child = static_cast<NodeId>(places_.size());
      expand(node);
    }
    tree_.add_node(static_cast<NodeId>(places_.size()), kNoMove);
    return std::move(tree_);
  }

 private:
  /// A node, and where it is in the other trees.
  struct Place {
    Spots::Move move;
    const ForcedPlay* forced;
    Player mover;
    NodeId in_initial;
    std::array<NodeId, 2> stored;
    NodeId parent = 0;
    float reach = 0;  // Of the hands that make its claim.
  };
  struct Hand {
    float arriving = kAbsent;
    float rest = 1;  // What its stored claims leave.
  };

  [[nodiscard]] const Tree& own(const Place& turn) const { return *stored_[seat(turn.mover)]; }

  [[nodiscard]] Place after(NodeId node, Spots::Move move) const {
    const Place& turn = places_[node];
    return {.move = move,
            .forced = ForcedPlay::after(turn.forced, move.rung),
            .mover = other(turn.mover),
            .in_initial = kNoNode,
            .stored = {stored_[0]->child(turn.stored[0], move.rung),
                       stored_[1]->child(turn.stored[1], move.rung)},
            .parent = node};
  }

  /// A pass goes on as does the most used of the moves that it stands for.
  void add_passes(NodeId node) {
    const Place turn = places_[node];
    const PassMoves passes(spots_, turn.mover == kept_ ? nullptr : turn.forced, tree_.floor);
    const auto use = [&](const Place& place) {
      const NodeId stored = place.stored[seat(turn.mover)];
      return stored == kNoNode ? -1 : std::ssize(own(turn).entries(stored));
    };
    for (NodeId pass = 0; pass < passes.spots.size(); ++pass) {
      std::vector<Place> moves;
      for (const auto [rung, its_pass] : passes.moves) {
        if (its_pass == pass) moves.push_back(after(node, {rung, passes.spots[pass]}));
      }
      Place& added = places_.emplace_back(std::ranges::max(moves, {}, use));
      added.move.rung = kNoRung;
      added.in_initial = initial_.nodes[turn.in_initial].first_child + pass;
    }
  }

  void add_moves(NodeId node) {
    const Place turn = places_[node];
    for (const Spots::Move move : spots_.moves(turn.move.to)) {
      if (turn.move.rung == kNoRung && spots_.is_calza(move.to)) continue;  // A pass is no claim.
      Place next = after(node, move);
      if (turn.in_initial != kNoNode) {
        for (const NodeId child : initial_.children(turn.in_initial)) {
          if (initial_.nodes[child].step == step_of(move.rung)) next.in_initial = child;
        }
      }
      const bool is_stored = next.stored[0] != kNoNode || next.stored[1] != kNoNode;
      const int lowest = turn.mover == kept_ ? floor_.rung : tree_.floor;
      if (next.in_initial != kNoNode || (is_stored && move.rung >= lowest)) places_.push_back(next);
    }
  }

  /// Calls `visit(hand, reach)` for the hands that get to a node's turn.
  template <class Visit>
  void for_each_arrival(NodeId node, Visit visit) const {
    const Place& turn = places_[node];
    if (turn.parent != 0) {
      for (const Entry& entry : tree_.entries_of(turn.parent)) visit(entry.hand, entry.average);
      return;
    }
    for (int hand = 0; hand < tables_.round().hands(turn.mover).size(); ++hand) {
      visit(hand, tables_.odds(turn.mover)[hand]);
    }
  }

  void expand(NodeId node) {
    const auto first = static_cast<NodeId>(places_.size());
    add_passes(node);
    add_moves(node);
    if (first == places_.size()) return;
    const Place& turn = places_[node];
    for_each_arrival(node, [&](int hand, float reach) { hands_[hand] = {.arriving = reach}; });
    for (const Place& next : std::span(places_).subspan(first)) {
      const NodeId stored = next.stored[seat(turn.mover)];
      if (stored == kNoNode) continue;
      for (const auto at : own(turn).entries(stored)) {
        hands_[own(turn).hand[at]].rest -= static_cast<float>(own(turn).probability[at]);
      }
    }
    for (Place& next : std::span(places_).subspan(first)) write(turn, next);
    for_each_arrival(node, [&](int hand, float /*reach*/) { hands_[hand] = {}; });
  }

  void write(const Place& turn, Place& next) {
    tree_.add_node(/*first_child=*/0, next.move);  // Set when the loop gets there.
    const NodeId stored = next.stored[seat(turn.mover)];
    const bool may_challenge = turn.move.rung != kNoRung;
    const float scale = kTuning.start.regret * std::max(turn.reach, kTuning.start.least_reach);
    const auto add = [&](std::size_t hand, float chance) -> Entry& {
      const auto [arriving, rest] = hands_[hand];
      Entry& entry = tree_.entries.emplace_back(new_entry(hand, chance, chance * arriving));
      entry.regret = scale * chance;
      entry.challenge_regret = may_challenge ? scale * std::max(rest, 0.0F) : 0;
      next.reach += entry.average;
      return entry;
    };
    if (next.in_initial != kNoNode) {
      for (const Entry& in_initial : initial_.entries_of(next.in_initial)) {
        if (turn.forced != nullptr && turn.forced->pins(in_initial.hand)) {
          add(in_initial.hand, in_initial.probability).regret = in_initial.regret;
          tree_.entries.back().challenge_regret = in_initial.challenge_regret;
        } else {
          const float rest = may_challenge ? 0 : std::max(hands_[in_initial.hand].rest, 0.0F);
          add(in_initial.hand,
              static_cast<float>(own(turn).probability_of(stored, in_initial.hand)) +
                  (rest * in_initial.probability));
        }
        tree_.entries.back().idle = in_initial.idle;
      }
    } else if (stored != kNoNode) {
      for (const auto at : own(turn).entries(stored)) {
        const std::uint32_t hand = own(turn).hand[at];
        if (hands_[hand].arriving != kAbsent)
          add(hand, static_cast<float>(own(turn).probability[at]));
      }
    }
  }

  const KernelTables& tables_;
  const Spots& spots_;
  Player kept_;
  Floor floor_;
  GrowingTree initial_;
  std::array<const Tree*, 2> stored_;
  std::vector<Hand> hands_;
  std::vector<Place> places_;  // By node.
  GrowingTree tree_;
};

}  // namespace

GrowingTree warm_start(const KernelTables& tables, Player kept, Floor floor,
                       const Strategy& start) {
  return WarmStarter(tables, kept, floor, start).tree();
}

}  // namespace dudo::cfr
