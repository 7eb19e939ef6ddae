#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "dudo/lp/restricted_game.hpp"
#include "dudo/strategy/mixture.hpp"
#include "evaluate/response.hpp"

namespace dudo {
namespace {

double rolls(const Hands& hands) {
  return std::accumulate(hands.multiplicities().begin(), hands.multiplicities().end(), 0.0);
}

/// A tree with no pass, so that each of the opponent's turns has one history.
Tree written_out(const Round& round, const Strategy& strategy, Player owner) {
  const Strategy fitted = strategy.for_round(round);
  const auto tree = fitted.explicit_tree(owner);
  return tree->floor == 0 ? *tree : mixture(fitted, fitted, owner, 0).tree(owner);
}

}  // namespace

/// Compares two best responses, one that is bound to the game's claims and one that is free, so as
/// to add as few claims as it can.
class RestrictedGame::Growth {
 public:
  Growth(RestrictedGame& game, Player player, Tree opposing, double tolerance)
      : game_(game),
        player_(player),
        hands_(game.hands(player)),
        opposing_(std::move(opposing)),
        tolerance_(tolerance / rolls(game.round_.hands(other(player)))) {}

  void grow() {
    respond(&Growth::choose_bound);
    better_claims_.resize(game_.nodes_.size());
    respond(&Growth::choose_free);
    for (int hand = 0; hand < hands_; ++hand) {
      player_ == Player::kOpener ? add_own_turn(0, hand) : add_their_turn(0, hand);
    }
  }

 private:
  static constexpr double kImpossible = -std::numeric_limits<double>::infinity();
  static constexpr double kFairShare = 0.15;

  void respond(void (Growth::*choose)(std::int32_t, const Turn&, std::span<double>)) {
    const Poll never;
    const auto at_node = [&](const Turn& turn, std::span<double> values) {
      (this->*choose)(game_.descend(turn.history), turn, values.first(hands_));
    };
    Response(game_.round_, player_, opposing_, never, {.choose = at_node}).value();
  }

  void choose_bound(std::int32_t node, const Turn& turn, std::span<double> values) {
    std::ranges::fill(values, kImpossible);
    for (std::size_t action = 0; action < turn.actions.size(); ++action) {
      const auto earned = turn.values_of(action);
      for (int hand = 0; hand < hands_; ++hand) {
        if (has(node, turn.actions[action], hand)) {
          values[hand] = std::max(values[hand], earned[hand]);
        }
      }
    }
    obey_pins(node, turn, values);
    bound_.resize(game_.nodes_.size());
    bound_[node].assign(values.begin(), values.end());
  }

  void choose_free(std::int32_t node, const Turn& turn, std::span<double> values) {
    obey_pins(node, turn, values);
    for (int hand = 0; hand < hands_; ++hand) {
      better_claims_[node].push_back(better_claim(turn, hand, bound_[node][hand], values[hand]));
    }
  }

  void obey_pins(std::int32_t node, const Turn& turn, std::span<double> values) const {
    for (int hand = 0; hand < hands_; ++hand) {
      const auto mix = pinned_mix(node, hand);
      if (!mix.empty()) values[hand] = turn.value_of(mix, hand);
    }
  }

  /// The highest claim with a fair share of the gain, or `kNoRung` if there is nothing to gain.
  /// The very best is often a low claim that wins only while it has no answer, and each such claim
  /// lures both players into a large subtree.
  [[nodiscard]] Rung better_claim(const Turn& turn, int hand, double bound, double free) const {
    if (free <= bound + tolerance_) return kNoRung;
    const double enough = bound + std::max(tolerance_, kFairShare * (free - bound));
    for (std::size_t action = turn.actions.size(); action-- > 0;) {
      if (turn.values_of(action)[hand] >= enough) return turn.actions[action];
    }
    return kNoRung;
  }

  void add_their_turn(std::int32_t node, int hand) {
    for (const auto move : game_.moves(node)) {
      const std::int32_t child = game_.nodes_[node].child[move.rung];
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
  int hands_;
  Tree opposing_;
  double tolerance_;
  // By node and hand; empty where the plan does not lead, or leaves no choice.
  std::vector<std::vector<double>> bound_;
  std::vector<std::vector<Rung>> better_claims_;
};

void RestrictedGame::grow(Player player, std::span<const double> plan, double tolerance) {
  check_size(other(player), plan.size());
  std::vector<double> chances;
  for (const Sequence& sequence : sequences(other(player))) {
    const double reach = sequence.parent == kNone ? 1 : plan[sequence.parent];
    chances.push_back(reach > 0 ? plan[chances.size()] / reach : 0);
  }
  Growth(*this, player, tree(other(player), chances).first, tolerance).grow();
}

void RestrictedGame::grow(Player player, const Strategy& opposing, double tolerance) {
  Growth(*this, player, written_out(round_, opposing, other(player)), tolerance).grow();
}

std::vector<double> RestrictedGame::gains(Player player, const Strategy& opposing) const {
  const auto multiplicities = round_.hands(player).multiplicities();
  const double their_rolls = rolls(round_.hands(other(player)));
  std::vector<double> found(sequences(player).size());
  const auto challenge = [&](const Turn& turn, std::span<double> values) {
    const bool opens = turn.history.empty();
    if (!opens) std::ranges::copy(turn.values_of(0), values.begin());
    std::int32_t node = 0;
    for (const Rung rung : turn.history) node = node == kNone ? kNone : nodes_[node].child[rung];
    for (std::size_t action = opens ? 0 : 1; node != kNone && action < turn.actions.size();
         ++action) {
      const std::int32_t child = nodes_[node].child[turn.actions[action]];
      for (int hand = 0; child != kNone && hand < hands(player); ++hand) {
        const std::int32_t sequence = nodes_[child].sequence[hand];
        if (sequence == kNone) continue;
        found[sequence] = (turn.values_of(action)[hand] - (opens ? 0 : values[hand])) *
                          static_cast<double>(multiplicities[hand]) * their_rolls;
      }
    }
  };
  const Poll never;
  const Tree theirs = written_out(round_, opposing, other(player));
  Response(round_, player, theirs, never, {.choose = challenge}).value();
  return found;
}

}  // namespace dudo
