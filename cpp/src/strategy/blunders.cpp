#include "dudo/strategy/blunders.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "ranges/showdown.hpp"

namespace dudo {
namespace {

/// Copies a tree, with a raise in place of a challenge that is sure to lose, and a challenge in
/// place of any other move where it is sure to win.
class BlunderRemover {
 public:
  BlunderRemover(const Round& round, Player owner, const Tree& tree)
      : round_(round),
        ladder_(round.ladder()),
        spots_(round.spots()),
        owner_(owner),
        tree_(tree),
        showdown_(round, owner),
        theirs_(Range::prior(round, other(owner))) {
    const Hands& hands = round.hands(owner);
    for (int hand = 0; hand < hands.size(); ++hand) {
      int highest = ladder_.size() - 1;
      while (highest != kNoRung && !proves(hand, Spots::plain(highest))) --highest;
      highest_proved_.push_back(highest);
      all_hands_.push_back(hand);
    }
    for (int rung = 0; rung < ladder_.size(); ++rung) {
      for (const Player mover : kPlayers) {
        const std::span payoffs(showdown_.payoffs(mover, Spots::plain(rung)),
                                round.total_dice() + 1);
        best_payoff_ = std::max(best_payoff_, std::ranges::max(payoffs));
      }
    }
  }

  Tree run() {
    if (tree_.off_tree != OffTree::kChallenge) return tree_;
    if (owner_ == Player::kOpener) {
      own_turn(0, kStart, all_hands_);
    } else {
      their_turn(0, kStart, all_hands_);
    }
    Tree cleaned = builder_.finish(tree_.floor);
    cleaned.find_passes(round_);
    return cleaned;
  }

 private:
  [[nodiscard]] int count(std::uint32_t hand, Spot spot) const {
    return round_.counts(owner_, spots_.tally(spot))[hand];
  }
  [[nodiscard]] bool proves(std::uint32_t hand, Spot spot) const {
    return count(hand, spot) >= ladder_.claim(spots_.rung(spot)).quantity;
  }

  /// Whether challenging earns the most that a challenge can, whatever the other hand is.
  [[nodiscard]] bool surely_wins(std::uint32_t hand, Spot spot) const {
    const std::span payoffs(showdown_.payoffs(other(owner_), spot) + count(hand, spot),
                            round_.dice(other(owner_)) + 1);
    const int most = count(hand, spot) + round_.dice(other(owner_));
    return most < ladder_.claim(spots_.rung(spot)).quantity &&
           std::ranges::min(payoffs) >= best_payoff_;
  }

  /// The raise that fares best if it is challenged, or `kNoRung`. It is no lower than any claim
  /// that the hand proves, so the hand meets no further case.
  Rung best_raise(std::uint32_t hand, Spot spot) {
    const auto [known, added] = raises_.try_emplace({hand, spot}, kNoRung);
    if (!added) return known->second;
    double best = 0;
    for (const auto [rung, to] : spots_.moves(spot)) {
      if (rung < highest_proved_[hand] || spots_.is_calza(to)) continue;
      const double worth =
          showdown_.by_count(owner_, to, theirs_.by_count(spots_.tally(to)))[count(hand, to)];
      if (known->second != kNoRung && worth <= best) continue;
      known->second = rung;
      best = worth;
    }
    return known->second;
  }

  void their_turn(NodeId node, Spot spot, const std::vector<std::uint32_t>& hands) {
    int highest = kNoRung;
    for (const std::uint32_t hand : hands) highest = std::max(highest, highest_proved_[hand]);
    const int floor = node == 0 ? tree_.floor : 0;
    if (floor > 0) {
      NodeId pass = 0;
      for (const Spot passed : pass_spots(spots_, floor)) {
        builder_.enter(kNoRung);
        own_turn(++pass, passed, hands);
        builder_.leave();
      }
    }
    for (const auto [rung, to] : spots_.moves(spot)) {
      const NodeId child = tree_.child(node, rung);
      if (rung < floor || spots_.is_calza(to) || (child == kNoNode && rung > highest)) continue;
      builder_.enter(rung);
      own_turn(child, to, hands);
      builder_.leave();
    }
  }

  void own_turn(NodeId node, Spot spot, const std::vector<std::uint32_t>& hands) {
    std::map<Rung, std::map<std::uint32_t, double>> plays;
    const bool may_challenge = node == kNoNode || tree_.may_challenge(node);
    for (const std::uint32_t hand : hands) {
      if (may_challenge && surely_wins(hand, spot)) continue;
      double challenge = 1;
      for (const NodeId child :
           node == kNoNode ? std::views::iota(node, node) : tree_.children(node)) {
        const double probability = tree_.probability_of(child, hand);
        if (probability > 0) plays[tree_.rung[child]][hand] = probability;
        challenge -= probability;
      }
      if (challenge <= kNegligible || !proves(hand, spot) || best_raise(hand, spot) == kNoRung) {
        continue;
      }
      plays[best_raise(hand, spot)][hand] += challenge;
    }
    for (const auto& [rung, claimants] : plays) {
      builder_.enter(rung);
      std::vector<std::uint32_t> next;
      for (const auto& [hand, probability] : claimants) {
        builder_.add(hand, probability);
        next.push_back(hand);
      }
      their_turn(tree_.child(node, rung), spots_.after(spot, rung), next);
      builder_.leave();
    }
  }

  const Round& round_;
  const Ladder& ladder_;
  const Spots& spots_;
  Player owner_;
  const Tree& tree_;
  Showdown showdown_;
  Range theirs_;
  std::vector<int> highest_proved_;
  std::vector<std::uint32_t> all_hands_;
  std::map<std::pair<std::uint32_t, Spot>, Rung> raises_;
  double best_payoff_ = -std::numeric_limits<double>::infinity();
  TreeBuilder builder_;
};

}  // namespace

Strategy without_blunders(const Strategy& strategy) {
  const auto cleaned = [&](Player owner) {
    return BlunderRemover(strategy.round(), owner, strategy.tree(owner)).run();
  };
  return {strategy.round(), cleaned(Player::kOpener), cleaned(Player::kResponder)};
}

}  // namespace dudo
