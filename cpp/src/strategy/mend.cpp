#include "dudo/strategy/mend.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace dudo {
namespace {

struct Reached {
  std::uint32_t hand;
  double reach;  // With the odds of the hand.
};

/// Copies a tree, and adds a raise for each challenge of a proved claim that is likelier than a
/// threshold.
class Mender {
 public:
  Mender(const Round& round, Player owner, const Tree& tree, bool only_off_tree)
      : round_(round),
        ladder_(round.ladder()),
        owner_(owner),
        tree_(tree),
        only_off_tree_(only_off_tree) {
    const Hands& hands = round.hands(owner);
    for (int hand = 0; hand < hands.size(); ++hand) {
      int highest = ladder_.size() - 1;
      while (highest != kNoRung && !proves(hand, highest)) --highest;
      highest_proved_.push_back(highest);
      everyone_.push_back({static_cast<std::uint32_t>(hand), hands.probabilities()[hand]});
    }
  }

  Tree mend(double threshold) {
    threshold_ = threshold;
    builder_ = {};
    if (owner_ == Player::kOpener) {
      own_turn(0, kNoRung, everyone_);
    } else {
      their_turn(0, kNoRung, everyone_);
    }
    return builder_.finish(tree_.floor);
  }

  /// The likelihood of each case that the walks so far have met.
  std::vector<double>& cases() { return cases_; }

 private:
  [[nodiscard]] bool proves(int hand, int rung) const {
    const Claim claim = ladder_.claim(rung);
    return round_.hands(owner_).counts(claim.face)[hand] >= claim.quantity;
  }

  /// The raise that fares best if it is challenged. It is no lower than any claim that the hand
  /// proves, so the hand meets no further case.
  Rung best_raise(int hand, int last) {
    const int lowest = std::max(last + 1, highest_proved_[hand]);
    const auto [known, added] = raises_.try_emplace({hand, lowest});
    if (!added) return known->second;
    const Hands& theirs = round_.hands(other(owner_));
    const auto worth = [&](int rung) {
      const Face face = ladder_.claim(rung).face;
      const int own = round_.hands(owner_).counts(face)[hand];
      double value = 0;
      for (int their = 0; their < theirs.size(); ++their) {
        value += theirs.probabilities()[their] *
                 round_.payoff(owner_, owner_, rung, own + theirs.counts(face)[their]);
      }
      return value;
    };
    known->second =
        static_cast<Rung>(std::ranges::max(std::views::iota(lowest, ladder_.size()), {}, worth));
    return known->second;
  }

  void their_turn(NodeId node, int last, const std::vector<Reached>& hands) {
    int highest = kNoRung;
    for (const Reached& reached : hands) highest = std::max(highest, highest_proved_[reached.hand]);
    if (node == 0 && tree_.floor > 0) {
      builder_.enter(kNoRung);
      own_turn(1, kNoRung, hands);
      builder_.leave();
    }
    for (int rung = node == 0 ? tree_.floor : last + 1; rung < ladder_.size(); ++rung) {
      const NodeId child = tree_.child(node, static_cast<Rung>(rung));
      if (!ladder_.may_follow(last, rung) || (child == kNoNode && rung > highest)) continue;
      builder_.enter(static_cast<Rung>(rung));
      own_turn(child, rung, hands);
      builder_.leave();
    }
  }

  void own_turn(NodeId node, int last, const std::vector<Reached>& hands) {
    struct Play {
      double probability = 0;
      double reach = 0;
    };
    std::map<Rung, std::map<std::uint32_t, Play>> plays;
    for (const Reached& reached : hands) {
      double challenge = 1;
      for (const NodeId child :
           node == kNoNode ? std::views::iota(node, node) : tree_.children(node)) {
        const double probability = tree_.probability_of(child, reached.hand);
        if (probability > 0)
          plays[tree_.rung[child]][reached.hand] = {probability, probability * reached.reach};
        challenge -= probability;
      }
      const auto hand = static_cast<int>(reached.hand);
      if (challenge <= kNegligible || last == kNoRung || last + 1 == ladder_.size() ||
          !proves(hand, last) || (only_off_tree_ && node != kNoNode)) {
        continue;
      }
      cases_.push_back(challenge * reached.reach);
      if (cases_.back() < threshold_) continue;
      Play& raise = plays[best_raise(hand, last)][reached.hand];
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
      their_turn(tree_.child(node, rung), rung, next);
      builder_.leave();
    }
  }

  const Round& round_;
  const Ladder& ladder_;
  Player owner_;
  const Tree& tree_;
  bool only_off_tree_;
  std::vector<int> highest_proved_;
  std::vector<Reached> everyone_;
  std::map<std::pair<int, int>, Rung> raises_;
  double threshold_ = 0;
  std::vector<double> cases_;
  TreeBuilder builder_;
};

}  // namespace

Tree raise_proved_claims(const Round& round, Player owner, const Tree& tree, std::size_t most,
                         bool only_off_tree) {
  if (tree.off_tree != OffTree::kChallenge) return tree;
  Mender mender(round, owner, tree, only_off_tree);
  Tree all_mended = mender.mend(0);
  std::vector<double>& cases = mender.cases();
  if (cases.size() <= most) return all_mended;
  std::ranges::nth_element(cases, cases.begin() + static_cast<std::ptrdiff_t>(most),
                           std::greater());
  return mender.mend(cases[most]);
}

}  // namespace dudo
