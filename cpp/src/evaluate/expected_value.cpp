#include "dudo/evaluate/expected_value.hpp"

#include <array>
#include <cstdint>
#include <vector>

#include "evaluate/uniform.hpp"

namespace dudo {
namespace {

using ByCount = std::array<double, kMaxDice + 1>;

/// The odds of a player's hands, times the chance that each made its claims so far.
struct Reach {
  std::vector<double> by_hand;  // Zero outside `hands`.
  std::vector<std::uint32_t> hands;
  std::vector<ByCount> mass;  // By face and count.
};

/// A player's place in their own tree.
struct Side {
  NodeId node;
  const Reach* reach;
};

/// Walks the histories that both players' trees reach.
class Meeting {
 public:
  Meeting(const Strategy& opener, const Strategy& responder, const Poll& poll)
      : round_(opener.round()),
        ladder_(round_.ladder()),
        trees_{&opener.tree(Player::kOpener), &responder.tree(Player::kResponder)},
        poll_(poll),
        reaches_(ladder_.size() + 2) {}

  double value() {
    for (const Player player : kPlayers) {
      Reach& reach = cleared(player, seat(player));
      const auto odds = round_.hands(player).probabilities();
      for (std::uint32_t hand = 0; hand < odds.size(); ++hand) add(reach, player, hand, odds[hand]);
    }
    return turn(0, kNoRung, {.node = 0, .reach = reaches_.data()},
                {.node = 0, .reach = &reaches_[1]});
  }

 private:
  Reach& cleared(Player player, std::size_t slot) {
    Reach& reach = reaches_[slot];
    reach.by_hand.resize(round_.hands(player).size());
    for (const auto hand : reach.hands) reach.by_hand[hand] = 0;
    reach.hands.clear();
    reach.mass.assign(round_.rules().faces, ByCount{});
    return reach;
  }

  void add(Reach& reach, Player player, std::uint32_t hand, double weight) const {
    reach.by_hand[hand] = weight;
    reach.hands.push_back(hand);
    const Hands& hands = round_.hands(player);
    for (int face = 0; face < round_.rules().faces; ++face) {
      reach.mass[face][hands.counts(face_of(face + 1))[hand]] += weight;
    }
  }

  [[nodiscard]] const ByCount& mass(const Reach& reach, int rung) const {
    return reach.mass[number(ladder_.claim(rung).face) - 1];
  }

  [[nodiscard]] double showdown(Player challenger, int rung, const ByCount& challenging,
                                const Reach& claiming) const {
    const ByCount& claimed = mass(claiming, rung);
    double value = 0;
    for (int own = 0; own <= round_.dice(challenger); ++own) {
      if (challenging[own] == 0) continue;
      for (int theirs = 0; theirs <= round_.dice(other(challenger)); ++theirs) {
        value += challenging[own] * claimed[theirs] *
                 round_.payoff(Player::kOpener, other(challenger), rung, own + theirs);
      }
    }
    return value;
  }

  /// The value of all play after `depth` claims, the last of them on `last`.
  double turn(std::size_t depth, Rung last, Side mover, Side waiter) {
    if (poll_ && ++turns_ % kTurnsPerPoll == 0) poll_(0);
    const Player player = player_after(depth);
    const Tree& tree = *trees_[seat(player)];
    if (tree.off_tree == OffTree::kUniform) return uniform_turn(depth, last, mover, waiter);
    ByCount challenging = last == kNoRung ? ByCount{} : mass(*mover.reach, last);
    if (mover.node == kNoNode) return showdown(player, last, challenging, *waiter.reach);

    double value = 0;
    for (const NodeId child : tree.children(mover.node)) {
      Reach& next = cleared(player, depth + 2);
      for (const auto entry : tree.entries(child)) {
        const double weight = mover.reach->by_hand[tree.hand[entry]] * tree.probability[entry];
        if (weight > 0) add(next, player, tree.hand[entry], weight);
      }
      if (next.hands.empty()) continue;
      for (int count = 0; last != kNoRung && count <= round_.dice(player); ++count) {
        challenging[count] -= mass(next, last)[count];
      }
      value += after_claim(depth, tree.rung[child], {.node = child, .reach = &next}, waiter);
    }
    return last == kNoRung ? value : value + showdown(player, last, challenging, *waiter.reach);
  }

  double uniform_turn(std::size_t depth, Rung last, Side mover, Side waiter) {
    double total = 0;
    int actions = 0;
    if (last != kNoRung) {
      total = showdown(player_after(depth), last, mass(*mover.reach, last), *waiter.reach);
      actions = 1;
    }
    for (int rung = last + 1; rung < ladder_.size(); ++rung) {
      if (!ladder_.may_follow(last, rung)) continue;
      total += after_claim(depth, static_cast<Rung>(rung), mover, waiter);
      ++actions;
    }
    return total / actions;
  }

  double after_claim(std::size_t depth, Rung claim, Side claimant, Side listener) {
    listener.node = trees_[seat(player_after(depth + 1))]->child(listener.node, claim);
    return turn(depth + 1, claim, listener, claimant);
  }

  static constexpr std::uint64_t kTurnsPerPoll = 1 << 14;

  const Round& round_;
  const Ladder& ladder_;
  std::array<const Tree*, 2> trees_;
  const Poll& poll_;
  std::uint64_t turns_ = 0;
  std::vector<Reach> reaches_;  // The two at the start, and then one for each claim.
};

}  // namespace

double expected_value(const Strategy& opener, const Strategy& responder, const Poll& poll) {
  const Strategy fitted = responder.for_round(opener.round());
  if (opener.tree(Player::kOpener).off_tree == OffTree::kUniform &&
      fitted.tree(Player::kResponder).off_tree == OffTree::kUniform) {
    return uniform_value(opener.round(), Player::kOpener);
  }
  return Meeting(opener, fitted, poll).value();
}

}  // namespace dudo
