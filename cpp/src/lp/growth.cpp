#include <algorithm>
#include <limits>
#include <ranges>
#include <vector>

#include "dudo/lp/restricted_game.hpp"

namespace dudo {

/// A best response that knows which claims the game already has, so that it adds as few as it can.
class RestrictedGame::Oracle {
 public:
  Oracle(RestrictedGame& game, Player player, std::span<const double> plan, double tolerance)
      : game_(game),
        player_(player),
        plan_(plan),
        tolerance_(tolerance),
        hands_(game.hands(player)),
        better_claims_(game.nodes_.size()) {}

  void grow() {
    const auto weights = game_.round_.hands(other(player_)).multiplicities();
    const std::vector<double> reach(weights.begin(), weights.end());
    const bool opens = player_ == Player::kOpener;
    static_cast<void>(opens ? own_turn(0, reach) : their_turn(0, reach));
    for (int hand = 0; hand < hands_; ++hand) {
      opens ? add_own_turn(0, hand) : add_their_turn(0, hand);
    }
  }

 private:
  static constexpr double kImpossible = -std::numeric_limits<double>::infinity();
  static constexpr double kFairShare = 0.15;

  /// What a hand can earn with every legal claim, and with only those that the game has.
  struct Value {
    double free = 0;
    double bound = 0;
  };
  using Values = std::vector<Value>;

  struct Action {
    Rung rung;
    Values values;
  };

  void add_showdown(Values& values, Player claimant, Spot spot, std::span<const double> reach) {
    const int rung = PayoffTable::ending(spot);
    const bool opens = player_ == Player::kOpener;
    const PayoffTable& showdowns = game_.table_;
    for (int theirs = 0; theirs < std::ssize(reach); ++theirs) {
      for (int hand = 0; reach[theirs] != 0 && hand < hands_; ++hand) {
        const double payoff =
            opens ? showdowns.payoffs()[showdowns.index(claimant, rung, hand, theirs)]
                  : -showdowns.payoffs()[showdowns.index(claimant, rung, theirs, hand)];
        values[hand].free += reach[theirs] * payoff;
        values[hand].bound += reach[theirs] * payoff;
      }
    }
  }

  Values their_turn(std::int32_t node, std::vector<double> challenging) {
    const Node& here = game_.nodes_[node];
    const auto weights = game_.round_.hands(here.mover).multiplicities();
    Values values(hands_);
    std::vector<double> reach(weights.size());
    for (const std::int32_t child : here.child) {
      if (child == kNone) continue;
      for (std::size_t theirs = 0; theirs < reach.size(); ++theirs) {
        const std::int32_t sequence = game_.nodes_[child].sequence[theirs];
        reach[theirs] =
            sequence == kNone ? 0 : plan_[sequence] * static_cast<double>(weights[theirs]);
        challenging[theirs] -= reach[theirs];
      }
      if (std::ranges::max(reach) <= 0) continue;
      const Values below = own_turn(child, reach);
      for (int hand = 0; hand < hands_; ++hand) {
        values[hand].free += below[hand].free;
        values[hand].bound += below[hand].bound;
      }
    }
    if (node != 0) add_showdown(values, player_, here.spot, challenging);
    return values;
  }

  Values own_turn(std::int32_t node, const std::vector<double>& reach) {
    const Node& here = game_.nodes_[node];
    const auto showdown = [&](Player claimant, Spot spot) {
      Values values(hands_);
      add_showdown(values, claimant, spot, reach);
      return values;
    };
    std::vector<Action> actions;
    for (const auto [rung, spot] : game_.moves(node) | std::views::reverse) {
      const std::int32_t child = here.child[rung];
      actions.push_back(
          {rung, child == kNone ? showdown(player_, spot) : their_turn(child, reach)});
    }
    if (node != 0) actions.push_back({Choice::kChallenge, showdown(other(player_), here.spot)});

    Values values(hands_);
    for (int hand = 0; hand < hands_; ++hand) {
      values[hand] = value_of(node, hand, actions);
      better_claims_[node].push_back(better_claim(hand, values[hand], actions));
    }
    return values;
  }

  [[nodiscard]] Value value_of(std::int32_t node, int hand, std::span<const Action> actions) const {
    const auto pinned = pinned_mix(node, hand);
    Value value = pinned.empty() ? Value{.free = kImpossible, .bound = kImpossible} : Value{};
    for (const auto& [rung, values] : actions) {
      if (pinned.empty()) {
        value.free = std::max(value.free, values[hand].free);
        if (has(node, rung, hand)) value.bound = std::max(value.bound, values[hand].bound);
      } else if (const auto choice = std::ranges::find(pinned, rung, &Choice::rung);
                 choice != pinned.end()) {
        value.free += choice->probability * values[hand].free;
        value.bound += choice->probability * values[hand].bound;
      }
    }
    return value;
  }

  /// The highest claim with a fair share of the gain, or `kNoRung` if there is nothing to gain.
  /// The very best is often a low claim that wins only while it has no answer, and each such claim
  /// lures both players into a large subtree.
  [[nodiscard]] Rung better_claim(int hand, Value value, std::span<const Action> actions) const {
    if (value.free <= value.bound + tolerance_) return kNoRung;
    const double enough =
        value.bound + std::max(tolerance_, kFairShare * (value.free - value.bound));
    const auto found = std::ranges::find_if(
        actions, [&](const Action& action) { return action.values[hand].free >= enough; });
    return found == actions.end() ? kNoRung : found->rung;
  }

  void add_their_turn(std::int32_t node, int hand) {
    for (int rung = 0; rung < game_.round_.ladder().size(); ++rung) {
      const std::int32_t child = game_.nodes_[node].child[rung];
      if (child != kNone && child < std::ssize(better_claims_) && !better_claims_[child].empty()) {
        add_own_turn(child, hand);
      }
    }
  }

  void add_own_turn(std::int32_t node, int hand) {
    const Rung better = better_claims_[node][hand];
    const auto add_claim = [&](Rung rung) {
      if (rung == Choice::kChallenge) return;
      const std::int32_t child = game_.descend(node, rung);
      game_.add_sequence(child, hand);
      add_their_turn(child, hand);
    };
    if (better == kNoRung) return;
    for (const Choice choice : pinned_mix(node, hand)) add_claim(choice.rung);
    if (pinned_mix(node, hand).empty()) add_claim(better);
  }

  [[nodiscard]] bool has(std::int32_t node, Rung rung, int hand) const {
    if (rung == Choice::kChallenge) return true;
    const std::int32_t child = game_.nodes_[node].child[rung];
    return child != kNone && game_.nodes_[child].sequence[hand] != kNone;
  }

  [[nodiscard]] std::span<const Choice> pinned_mix(std::int32_t node, int hand) const {
    const std::int32_t pin = game_.nodes_[node].pin[hand];
    return pin == kNone ? std::span<const Choice>() : game_.pins_[pin].mix;
  }

  RestrictedGame& game_;
  Player player_;
  std::span<const double> plan_;
  double tolerance_;
  int hands_;
  std::vector<std::vector<Rung>>
      better_claims_;  // By node and hand; empty where the plan does not lead.
};

void RestrictedGame::grow(Player player, std::span<const double> plan, double tolerance) {
  check_size(other(player), plan.size());
  Oracle(*this, player, plan, tolerance).grow();
}

}  // namespace dudo
