#include "dudo/evaluate/best_response.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "dudo/support/error.hpp"
#include "evaluate/response.hpp"
#include "evaluate/uniform.hpp"

namespace dudo {
namespace {

void validate(const Round& round, const Pin& pin) {
  const Spot spot = round.spots().after(pin.history);
  const bool legal = std::ranges::all_of(pin.mix, [&](Choice choice) {
    return choice.rung == Choice::kChallenge ? spot != kStart
                                             : round.spots().after(spot, choice.rung) != kNoSpot;
  });
  if (!legal || pin.hand < 0 || pin.hand >= round.hands(player_after(pin.history.size())).size()) {
    throw InputError("a pin has an illegal action or hand");
  }
}

double response_value(const Round& round, Player player, const Tree& opposing,
                      std::span<const Pin> pins, const Poll& poll) {
  using History = std::vector<Rung>;
  std::map<History, std::vector<const Pin*>> pinned;
  for (const Pin& pin : pins) {
    if (player_after(pin.history.size()) != player) continue;
    validate(round, pin);
    pinned[pin.history].push_back(&pin);
  }
  const Chooser obey{
      .choose =
          [&](const Turn& turn, std::span<double> values) {
            for (const Pin* pin : pinned.at({turn.history.begin(), turn.history.end()})) {
              values[pin->hand] = turn.value_of(pin->mix, pin->hand);
            }
          },
      .wants =
          [&](std::span<const Rung> history) {
            return pinned.contains({history.begin(), history.end()});
          }};
  return Response(round, player, opposing, poll, pinned.empty() ? Chooser{} : obey).value();
}

/// Notes each hand's best action at each node of the opponent's tree, and writes them out.
class BestActions {
 public:
  BestActions(const Tree& opposing, int hands) : tree_(opposing), hands_(hands) {}

  void note(const Turn& turn, std::span<const double> best) {
    std::vector<Rung>& chosen = best_[turn.node];
    chosen.resize(hands_);
    // From the last, so that a tie goes to the challenge or the lowest claim.
    for (std::size_t action = turn.actions.size(); action-- > 0;) {
      const auto values = turn.values_of(action);
      const Rung rung = turn.actions[action];
      for (std::size_t hand = 0; hand < chosen.size(); ++hand) {
        chosen[hand] = values[hand] == best[hand] ? rung : chosen[hand];
      }
    }
  }

  Tree tree(Player owner) {
    std::vector<std::uint32_t> everyone(hands_);
    std::iota(everyone.begin(), everyone.end(), 0);
    if (owner == Player::kOpener) {
      own_turn(0, everyone);
    } else {
      their_turn(0, everyone);
    }
    return builder_.finish();
  }

 private:
  void their_turn(NodeId node, std::span<const std::uint32_t> hands) {
    for (const NodeId child : tree_.children(node)) {
      if (!best_.contains(child)) continue;
      builder_.enter(tree_.rung[child]);
      own_turn(child, hands);
      builder_.leave();
    }
  }

  void own_turn(NodeId node, std::span<const std::uint32_t> hands) {
    const std::vector<Rung>& best = best_.at(node);
    std::map<Rung, std::vector<std::uint32_t>> claimants;
    for (const auto hand : hands) {
      if (best[hand] != Choice::kChallenge) claimants[best[hand]].push_back(hand);
    }
    for (const auto& [rung, claiming] : claimants) {
      builder_.enter(rung);
      for (const auto hand : claiming) builder_.add(hand, 1);
      if (const NodeId child = tree_.child(node, rung); child != kNoNode)
        their_turn(child, claiming);
      builder_.leave();
    }
  }

  const Tree& tree_;
  int hands_;
  std::unordered_map<NodeId, std::vector<Rung>> best_;
  TreeBuilder builder_;
};

}  // namespace

double best_response_value(const Strategy& strategy, Player player, std::span<const Pin> pins,
                           const Poll& poll) {
  if (pins.empty() && strategy.tree(other(player)).off_tree == OffTree::kUniform) {
    return uniform_best_response_value(strategy.round(), player);
  }
  const auto tree = strategy.explicit_tree(other(player));
  return response_value(strategy.round(), player, *tree, pins, poll);
}

BestResponse best_response(const Strategy& strategy, Player player, const Poll& poll) {
  const auto tree = strategy.explicit_tree(other(player));
  BestActions actions(*tree, strategy.round().hands(player).size());
  const Chooser note{[&](const Turn& turn, std::span<double> best) { actions.note(turn, best); }};
  const double value = Response(strategy.round(), player, *tree, poll, note).value();
  return {.value = value, .strategy = strategy.with_tree(player, actions.tree(player))};
}

double rounding_margin(const Round& round) {
  // A value is a sum of terms whose sizes add up to at most a few times the payoff scale per
  // claim, each through a few times (hands + claims) roundings; and each of the owner's turns
  // may misplace kNegligible of the probability.
  const double claims = round.ladder().size() + (round.has_calza() ? 1 : 0);
  const double hands = round.hands(Player::kOpener).size() + round.hands(Player::kResponder).size();
  const double roundings =
      4 * (hands + claims + kernels::kCountSlots) * std::numeric_limits<double>::epsilon();
  return round.payoff_scale() * claims * (roundings + kNegligible);
}

double certify(const Round& round, Player owner, const Tree& tree, std::span<const Pin> pins,
               const Poll& poll) {
  const double conceded =
      rounding_margin(round) +
      (tree.off_tree == OffTree::kUniform
           ? best_response_value(Strategy::uniform(round), other(owner), pins, poll)
           : response_value(round, other(owner), tree, pins, poll));
  return owner == Player::kOpener ? -conceded : conceded;
}

Bounds certify(const Strategy& strategy, std::span<const Pin> pins, const Poll& poll) {
  const auto bound = [&](Player owner) {
    return certify(strategy.round(), owner, strategy.tree(owner), pins, poll);
  };
  return {.lower = bound(Player::kOpener), .upper = bound(Player::kResponder)};
}

}  // namespace dudo
