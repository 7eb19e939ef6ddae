#include "dudo/strategy/mend.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "ranges/showdown.hpp"

namespace dudo {
namespace {

struct Reached {
  std::uint32_t hand;
  double reach;  // With the odds of the hand.
};

/// Which faults to mend.
struct Faults {
  double least_reach = 0;  // Of a challenge of a proved claim.
  bool only_off_tree = false;
  bool missed_wins = true;
};

/// Copies a tree, with a raise in place of a challenge that is sure to lose, and a challenge in
/// place of any other move where it is sure to win.
class Mender {
 public:
  Mender(const Round& round, Player owner, const Tree& tree)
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
      everyone_.push_back({static_cast<std::uint32_t>(hand), hands.probabilities()[hand]});
    }
    for (int rung = 0; rung < ladder_.size(); ++rung) {
      for (const Player mover : kPlayers) {
        const std::span payoffs(showdown_.payoffs(mover, Spots::plain(rung)),
                                round.total_dice() + 1);
        best_payoff_ = std::max(best_payoff_, std::ranges::max(payoffs));
      }
    }
  }

  Tree mend(Faults faults) {
    if (tree_.off_tree != OffTree::kChallenge) return tree_;
    faults_ = faults;
    builder_ = {};
    if (owner_ == Player::kOpener) {
      own_turn(0, kStart, everyone_);
    } else {
      their_turn(0, kStart, everyone_);
    }
    Tree mended = builder_.finish(tree_.floor);
    mended.find_passes(round_);
    return mended;
  }

  /// The likelihood of each case that the walks so far have met.
  std::vector<double>& cases() { return cases_; }

 private:
  [[nodiscard]] int count(int hand, Spot spot) const {
    return round_.counts(owner_, spots_.tally(spot))[hand];
  }
  [[nodiscard]] bool proves(int hand, Spot spot) const {
    return count(hand, spot) >= ladder_.claim(spots_.rung(spot)).quantity;
  }

  /// Whether challenging earns the most that a challenge can, whatever the other hand is.
  [[nodiscard]] bool surely_wins(int hand, Spot spot) const {
    const std::span payoffs(showdown_.payoffs(other(owner_), spot) + count(hand, spot),
                            round_.dice(other(owner_)) + 1);
    const int most = count(hand, spot) + round_.dice(other(owner_));
    return most < ladder_.claim(spots_.rung(spot)).quantity &&
           std::ranges::min(payoffs) >= best_payoff_;
  }

  /// The raise that fares best if it is challenged, or `kNoRung`. It is no lower than any claim
  /// that the hand proves, so the hand meets no further case.
  Rung best_raise(int hand, Spot spot) {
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

  void their_turn(NodeId node, Spot spot, const std::vector<Reached>& hands) {
    int highest = kNoRung;
    for (const Reached& reached : hands) highest = std::max(highest, highest_proved_[reached.hand]);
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

  void own_turn(NodeId node, Spot spot, const std::vector<Reached>& hands) {
    struct Play {
      double probability = 0;
      double reach = 0;
    };
    std::map<Rung, std::map<std::uint32_t, Play>> plays;
    const bool may_challenge = node == kNoNode || tree_.may_challenge(node);
    for (const Reached& reached : hands) {
      const auto hand = static_cast<int>(reached.hand);
      if (faults_.missed_wins && may_challenge && surely_wins(hand, spot)) continue;
      double challenge = 1;
      for (const NodeId child :
           node == kNoNode ? std::views::iota(node, node) : tree_.children(node)) {
        const double probability = tree_.probability_of(child, reached.hand);
        if (probability > 0)
          plays[tree_.rung[child]][reached.hand] = {probability, probability * reached.reach};
        challenge -= probability;
      }
      if (challenge <= kNegligible || (faults_.only_off_tree && node != kNoNode) ||
          !proves(hand, spot) || best_raise(hand, spot) == kNoRung) {
        continue;
      }
      cases_.push_back(challenge * reached.reach);
      if (cases_.back() < faults_.least_reach) continue;
      Play& raise = plays[best_raise(hand, spot)][reached.hand];
      raise.probability += challenge;
      raise.reach += challenge * reached.reach;
    }
    for (const auto& [rung, claimants] : plays) {
      builder_.enter(rung);
      std::vector<Reached> next;
      for (const auto& [hand, play] : claimants) {
        builder_.add(hand, play.probability);
        next.push_back({hand, play.reach});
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
  std::vector<Reached> everyone_;
  std::map<std::pair<int, int>, Rung> raises_;
  double best_payoff_ = -std::numeric_limits<double>::infinity();
  Faults faults_;
  std::vector<double> cases_;
  TreeBuilder builder_;
};

}  // namespace

Strategy without_blunders(const Strategy& strategy) {
  const auto mended = [&](Player owner) {
    return Mender(strategy.round(), owner, strategy.tree(owner)).mend({});
  };
  return {strategy.round(), mended(Player::kOpener), mended(Player::kResponder)};
}

Tree raise_proved_claims(const Round& round, Player owner, const Tree& tree, std::size_t most,
                         bool only_off_tree) {
  Mender mender(round, owner, tree);
  Faults faults{.only_off_tree = only_off_tree, .missed_wins = false};
  Tree all_mended = mender.mend(faults);
  std::vector<double>& cases = mender.cases();
  if (cases.size() <= most) return all_mended;
  std::ranges::nth_element(cases, cases.begin() + static_cast<std::ptrdiff_t>(most),
                           std::greater());
  faults.least_reach = cases[most];
  return mender.mend(faults);
}

}  // namespace dudo
