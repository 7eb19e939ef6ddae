#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "dudo/lp/restricted_game.hpp"
#include "evaluate/response.hpp"

namespace dudo {

/// Compares two best responses, one that is bound to the game's claims and one that is free, so as
/// to add as few claims as it can.
class RestrictedGame::Growth {
 public:
  Growth(RestrictedGame& game, Player player, std::span<const double> plan, double tolerance)
      : game_(game),
        player_(player),
        hands_(game.hands(player)),
        opposing_(game.tree(other(player), chances(game.sequences(other(player)), plan)).first),
        tolerance_(tolerance / rolls(game.round_.hands(other(player)))),
        bound_(game.nodes_.size()),
        better_claims_(game.nodes_.size()) {}

  void grow() {
    respond(&Growth::choose_bound);
    respond(&Growth::choose_free);
    for (int hand = 0; hand < hands_; ++hand) {
      player_ == Player::kOpener ? add_own_turn(0, hand) : add_their_turn(0, hand);
    }
  }

 private:
  static constexpr double kImpossible = -std::numeric_limits<double>::infinity();
  static constexpr double kFairShare = 0.15;

  static std::vector<double> chances(std::span<const Sequence> sequences,
                                     std::span<const double> plan) {
    std::vector<double> found;
    for (const Sequence& sequence : sequences) {
      const double reach = sequence.parent == kNone ? 1 : plan[sequence.parent];
      found.push_back(reach > 0 ? plan[found.size()] / reach : 0);
    }
    return found;
  }

  static double rolls(const Hands& hands) {
    return std::accumulate(hands.multiplicities().begin(), hands.multiplicities().end(), 0.0);
  }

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
  Growth(*this, player, plan, tolerance).grow();
}

}  // namespace dudo
