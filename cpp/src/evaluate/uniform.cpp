#include "evaluate/uniform.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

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

double sweep(const Round& round, Player player, bool chooses) {
  struct Stop {
    std::span<const Spots::Move> new_moves;  // Those that the next spot lacks,
    bool extends;                            // if it shares the rest.
    std::span<const std::uint8_t> counts;
    ByCount challenged;
    ByCount challenging;
  };
  const Spots& spots = round.spots();
  const Showdown showdown(round, player);
  const Range theirs = Range::prior(round, other(player));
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
    value += hands.probabilities()[hand] *
             (player == Player::kOpener ? own_moves.value(chooses) : their_moves.value(false));
  }
  return value;
}

}  // namespace

double uniform_value(const Round& round, Player player) { return sweep(round, player, false); }

double uniform_best_response_value(const Round& round, Player player) {
  return sweep(round, player, true);
}

}  // namespace dudo
