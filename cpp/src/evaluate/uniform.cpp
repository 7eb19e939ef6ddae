#include "evaluate/uniform.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "dudo/strategy/strategy.hpp"
#include "ranges/showdown.hpp"

namespace dudo {
namespace {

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

/// Whether a spot's moves are one, and then those of the next spot. They usually are.
bool extends_next(const Spots& spots, int spot) {
  const auto moves = spots.moves(static_cast<Spot>(spot));
  return !moves.empty() &&
         std::ranges::equal(moves.subspan(1), spots.moves(static_cast<Spot>(spot + 1)), {},
                            &Spots::Move::to, &Spots::Move::to);
}

double sweep(const Subgame& subgame, Player player, bool chooses,
             const std::function<void(int, Rung, double)>& see = {}) {
  struct Stop {
    std::span<const Spots::Move> new_moves;  // Those that the next spot lacks,
    bool extends;                            // if it shares the rest.
    std::span<const std::uint8_t> counts;
    ByCount challenged;
    ByCount challenging;
  };
  const Round& round = subgame.round();
  const Spots& spots = round.spots();
  const Spot first = subgame.spot();
  const Showdown showdown(round, player);
  const Range theirs = Range::prior(subgame, other(player));
  std::vector<Stop> stops;
  for (Spot spot = kStart; spot < static_cast<Spot>(spots.size()); ++spot) {
    const bool extends = extends_next(spots, spot);
    const ByCount& weights = theirs.by_count(spots.tally(spot));
    stops.push_back({.new_moves = extends ? spots.moves(spot).first(1) : spots.moves(spot),
                     .extends = extends,
                     .counts = round.counts(player, spots.tally(spot)),
                     .challenged = showdown.by_count(player, spot, weights),
                     .challenging = showdown.by_count(other(player), spot, weights)});
  }

  const Hands& hands = round.hands(player);
  std::vector<double> after_own(stops.size());
  std::vector<double> after_theirs(stops.size());
  double value = 0;
  for (int hand = 0; hand < hands.size(); ++hand) {
    Options own_moves;
    Options their_moves;
    for (std::size_t spot = stops.size(); spot-- > 0;) {
      const Stop& stop = stops[spot];
      if (!stop.extends) own_moves = their_moves = {};
      for (const auto move : stop.new_moves) {
        own_moves = own_moves.with(after_own[move.to]);
        their_moves = their_moves.with(after_theirs[move.to]);
      }
      after_own[spot] = their_moves.with(stop.challenged[stop.counts[hand]]).value(false);
      after_theirs[spot] = own_moves.with(stop.challenging[stop.counts[hand]]).value(chooses);
    }
    const bool moves = player == subgame.mover();
    const double opening = moves ? own_moves.value(chooses) : their_moves.value(false);
    const double later = moves ? after_theirs[first] : after_own[first];
    value += subgame.range(player)[hand] * (first == kStart ? opening : later);

    if (!see) continue;
    for (const auto move : spots.moves(first)) see(hand, move.rung, after_own[move.to]);
    const Stop& stop = stops[first];
    if (first != kStart) see(hand, Choice::kChallenge, stop.challenging[stop.counts[hand]]);
  }
  return value;
}

}  // namespace

double uniform_value(const Subgame& subgame, Player player) {
  return sweep(subgame, player, false);
}

double uniform_best_response_value(const Subgame& subgame, Player player) {
  return sweep(subgame, player, true);
}

void uniform_action_values(const Subgame& subgame,
                           const std::function<void(int, Rung, double)>& see) {
  sweep(subgame, subgame.mover(), true, see);
}

}  // namespace dudo
