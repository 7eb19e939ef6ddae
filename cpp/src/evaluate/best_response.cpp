#include "dudo/evaluate/best_response.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "evaluate/certify.hpp"
#include "evaluate/response.hpp"
#include "evaluate/uniform.hpp"

namespace dudo {
namespace {

struct HistoryOrder {
  bool operator()(std::span<const Rung> left, std::span<const Rung> right) const {
    return std::ranges::lexicographical_compare(left, right);
  }
};

double response_value(const Subgame& subgame, Player player, const Tree& opposing,
                      std::span<const Pin> pins, ThreadPool& pool, const Poll& poll) {
  // The turns on the way to a pin are listed too, with none.
  std::map<std::span<const Rung>, std::vector<const Pin*>, HistoryOrder> pinned;
  for (const Pin& pin : pins) {
    if (player_after(pin.history.size()) != player) continue;
    validate(subgame, pin);
    pinned[pin.history].push_back(&pin);
    for (std::size_t claims = 0; claims < pin.history.size(); ++claims) {
      pinned.try_emplace(std::span(pin.history).first(claims));
    }
  }
  const Chooser obey{
      .choose =
          [&](const Turn& turn, std::span<double> values) {
            for (const Pin* pin : pinned.at(turn.history)) {
              values[pin->hand] = turn.value_of(pin->mix, pin->hand);
            }
          },
      .wants = [&](std::span<const Rung> history) { return pinned.contains(history); }};
  return Response(subgame.round(), player, opposing, poll, pinned.empty() ? Chooser{} : obey)
      .value(subgame, pool);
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

  /// Every hand makes the claims that lead to the subgame.
  Tree tree(const Subgame& subgame, Player owner) {
    std::vector<std::uint32_t> everyone(hands_);
    std::iota(everyone.begin(), everyone.end(), 0);
    const auto history = subgame.history();
    for (std::size_t turn = 0; turn < history.size(); ++turn) {
      builder_.enter(history[turn]);
      for (int hand = 0; player_after(turn) == owner && hand < hands_; ++hand)
        builder_.add(hand, 1);
    }
    if (const NodeId node = tree_.find(history); owner != subgame.mover()) {
      their_turn(node, everyone);
    } else if (best_.contains(node)) {
      own_turn(node, everyone);
    }
    return builder_.finish();
  }

 private:
  void their_turn(NodeId node, std::span<const std::uint32_t> hands) {
    if (node == kNoNode) return;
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
      their_turn(tree_.child(node, rung), claiming);
      builder_.leave();
    }
  }

  const Tree& tree_;
  int hands_;
  std::unordered_map<NodeId, std::vector<Rung>> best_;
  TreeBuilder builder_;
};

}  // namespace

double best_response_value(const Subgame& subgame, const Strategy& strategy, Player player,
                           std::span<const Pin> pins, const Poll& poll) {
  const Strategy fitted = strategy.for_round(subgame.round());
  if (pins.empty() && fitted.tree(other(player)).off_tree == OffTree::kUniform) {
    return uniform_best_response_value(subgame, player);
  }
  ThreadPool alone;
  return response_value(subgame, player, *fitted.explicit_tree(other(player)), pins, alone, poll);
}

double best_response_value(const Strategy& strategy, Player player, std::span<const Pin> pins,
                           const Poll& poll) {
  return best_response_value(strategy.round(), strategy, player, pins, poll);
}

BestResponse best_response(const Subgame& subgame, const Strategy& strategy, Player player,
                           const Poll& poll) {
  const Round& round = subgame.round();
  const Strategy fitted = strategy.for_round(round);
  const auto tree = fitted.explicit_tree(other(player));
  BestActions actions(*tree, round.hands(player).size());
  const Chooser note{[&](const Turn& turn, std::span<double> best) { actions.note(turn, best); }};
  const double value = Response(round, player, *tree, poll, note).value(subgame);
  return {.value = value, .strategy = fitted.with_tree(player, actions.tree(subgame, player))};
}

BestResponse best_response(const Strategy& strategy, Player player, const Poll& poll) {
  return best_response(strategy.round(), strategy, player, poll);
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

double certify(const Subgame& subgame, Player owner, const Tree& tree, std::span<const Pin> pins,
               const Poll& poll, int threads) {
  ThreadPool pool(std::max(threads, 1));
  return certify(subgame, owner, tree, pins, pool, poll);
}

double certify(const Subgame& subgame, Player owner, const Tree& tree, std::span<const Pin> pins,
               ThreadPool& pool, const Poll& poll) {
  const Round& round = subgame.round();
  const double conceded =
      rounding_margin(round) +
      (tree.off_tree == OffTree::kUniform
           ? best_response_value(subgame, Strategy::uniform(round), other(owner), pins, poll)
           : response_value(subgame, other(owner), tree, pins, pool, poll));
  return owner == Player::kOpener ? -conceded : conceded;
}

Bounds certify(const Strategy& strategy, std::span<const Pin> pins, const Poll& poll, int threads) {
  const auto bound = [&](Player owner) {
    return certify(strategy.round(), owner, strategy.tree(owner), pins, poll, threads);
  };
  return {.lower = bound(Player::kOpener), .upper = bound(Player::kResponder)};
}

}  // namespace dudo
