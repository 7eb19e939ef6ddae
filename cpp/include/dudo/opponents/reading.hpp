#pragma once

// What a round's claims suggest about the hidden hands.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/bot.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// The chance of each hand that one seat may hold. The hands are those of `Hands`, in its order, or
/// a fixed sample of rolls where those are too many. A seat that is out has one empty hand.
struct Reading {
  std::vector<Hand> hands;
  std::vector<double> weights;

  /// The chance of each number of its dice that may count toward `face`.
  [[nodiscard]] std::vector<double> counts(const Rules& rules, Face face) const;
};

/// Bayes' rule on one seat's claims, or its last few if it has thousands of hands. Each comes from
/// `bot` or, with the chance `doubt`, from a careless player who prefers small and likely raises.
/// Throws InputError unless `doubt` is above 0 and at most 1.
Reading read_claims(const Match& match, const Position& position, Seat seat, const Bot& bot,
                    double doubt, const Poll& poll = {}, const Past& past = kNoPast);
/// The same for a strategy. Throws InputError unless it is for this round of two players.
Reading read_claims(const Match& match, const Position& position, Seat seat,
                    const Strategy& strategy, double doubt, const Poll& poll = {});

/// The chance of each count toward the last claim, given the view's hand and a reading of each
/// seat.
std::vector<double> count_odds(const View& view, std::span<const Reading> readings);

/// The chance that a legal action is right: a claim true, the claim that a challenge meets false,
/// or the claim that calza meets exact.
double chance_right(const View& view, std::span<const Reading> readings, Action action);

/// A hand for each seat.
using Deal = std::array<Hand, kMaxPlayers>;

/// Guesses at the hands. Each seat's come as near as they can to its reading's proportions.
std::vector<Deal> guess_deals(const View& view, std::span<const Reading> readings, int deals,
                              std::uint64_t seed);

}  // namespace dudo
