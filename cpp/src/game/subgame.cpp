#include "dudo/game/subgame.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

void check_range(const Hands& hands, Player player, std::span<const double> weights) {
  std::ostringstream fault;
  fault << (player == Player::kOpener ? "the opener's" : "the responder's") << " range ";
  const auto bad = std::ranges::find_if(
      weights, [](double weight) { return weight < 0 || !std::isfinite(weight); });
  if (std::ssize(weights) != hands.size()) {
    fault << "has the wrong length: it needs " << hands.size()
          << " weights, one for each hand, not " << weights.size();
  } else if (bad != weights.end()) {
    fault << "has a " << (*bad < 0 ? "negative weight" : "weight that is not a finite number")
          << ": " << *bad << " for the hand";
    for (const Face face : hands.hand(static_cast<int>(bad - weights.begin()))) {
      fault << ' ' << number(face);
    }
  } else if (std::ranges::max(weights) == 0) {
    fault << "is empty: every weight is 0";
  } else {
    return;
  }
  throw InputError(fault.str());
}

void normalise(std::vector<double>& weights) {
  const double largest = std::ranges::max(weights);  // First, so that the sum cannot overflow.
  for (double& weight : weights) weight /= largest;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
}

}  // namespace

Subgame::Subgame(const Round& round) : round_(round), is_whole_(true) {
  for (const Player player : kPlayers) {
    const auto odds = round.hands(player).probabilities();
    ranges_[seat(player)].assign(odds.begin(), odds.end());
  }
}

Subgame::Subgame(const Round& round, std::vector<Rung> history, Ranges ranges)
    : round_(round), history_(std::move(history)), ranges_(std::move(ranges)) {
  if (round.spots().is_calza(spot())) throw IllegalMoveError("calza leaves no subgame to play");
  for (const Player player : kPlayers) {
    check_range(round.hands(player), player, range(player));
    normalise(ranges_[seat(player)]);
  }
}

void Subgame::check_reaches(std::span<const Rung> history) const {
  static_cast<void>(round_.spots().after(history));
  if (std::ranges::mismatch(history_, history).in1 == history_.end()) return;
  std::string claims;
  for (const Rung rung : history_) claims += ' ' + to_string(round_.ladder().claim(rung));
  throw InputError("a history in this subgame must begin with" + claims);
}

}  // namespace dudo
