#include "evaluate/uniform.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

namespace dudo {
namespace {

using ByCount = std::array<double, kMaxDice + 1>;

/// The total and the best of the values of some actions.
struct Options {
  double total = 0;
  double best = -std::numeric_limits<double>::infinity();
  int count = 0;

  [[nodiscard]] Options with(double value) const {
    return {.total = total + value, .best = std::max(best, value), .count = count + 1};
  }
  [[nodiscard]] double value(bool chooses) const { return chooses ? best : total / count; }
};

/// By rung and own count: what `player` expects when `claimant` is challenged.
std::vector<ByCount> showdowns(const Round& round, Player player, Player claimant) {
  const Hands& theirs = round.hands(other(player));
  std::array<ByCount, kMaxFaces + 1> mass{};
  for (int face = 1; face <= round.rules().faces; ++face) {
    const auto counts = theirs.counts(face_of(face));
    for (int hand = 0; hand < theirs.size(); ++hand) {
      mass[face][counts[hand]] += theirs.probabilities()[hand];
    }
  }
  std::vector<ByCount> values(round.ladder().size());
  for (int rung = 0; rung < round.ladder().size(); ++rung) {
    const ByCount& odds = mass[number(round.ladder().claim(rung).face)];
    for (int own = 0; own <= round.dice(player); ++own) {
      for (int count = 0; count <= theirs.dice(); ++count) {
        values[rung][own] += odds[count] * round.payoff(player, claimant, rung, own + count);
      }
    }
  }
  return values;
}

double sweep(const Round& round, Player player, bool chooses) {
  const Ladder& ladder = round.ladder();
  const Hands& hands = round.hands(player);
  const auto challenged = showdowns(round, player, player);
  const auto challenging = showdowns(round, player, other(player));
  double value = 0;
  for (int hand = 0; hand < hands.size(); ++hand) {
    Options own_raises;
    Options their_raises;
    Options openings;
    for (int rung = ladder.size() - 1; rung >= 0; --rung) {
      const int count = hands.counts(ladder.claim(rung).face)[hand];
      const double after_own = their_raises.with(challenged[rung][count]).value(false);
      const double after_theirs = own_raises.with(challenging[rung][count]).value(chooses);
      own_raises = own_raises.with(after_own);
      their_raises = their_raises.with(after_theirs);
      if (!ladder.may_open(rung)) continue;
      openings = openings.with(player == Player::kOpener ? after_own : after_theirs);
    }
    value += hands.probabilities()[hand] * openings.value(chooses && player == Player::kOpener);
  }
  return value;
}

}  // namespace

double uniform_value(const Round& round, Player player) { return sweep(round, player, false); }

double uniform_best_response_value(const Round& round, Player player) {
  return sweep(round, player, true);
}

}  // namespace dudo
