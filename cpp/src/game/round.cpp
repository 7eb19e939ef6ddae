#include "dudo/game/round.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "game/tallies.hpp"

namespace dudo {
namespace {

constexpr double kLargestPayoff = 1e12;

std::size_t possible_losses(const Rules& rules, int dice) {
  validate_dice(dice);
  return rules.penalty == Penalty::kDifference ? dice : 1;
}

void check_payoffs(std::span<const double> payoffs) {
  for (const double payoff : payoffs) {
    if (!std::isfinite(payoff) || std::abs(payoff) > kLargestPayoff) {
      throw InputError("payoffs must be from -1e12 to 1e12, not " + std::to_string(payoff));
    }
  }
}

}  // namespace

Round::Round(const Rules& rules, std::array<int, 2> dice)
    : Round(rules, dice,
            {std::vector(possible_losses(rules, dice[0]), -1.0),
             std::vector(possible_losses(rules, dice[1]), 1.0)}) {}

Round::Round(const Rules& rules, std::array<int, 2> dice, Payoffs payoffs,
             std::optional<CalzaPayoffs> calza_payoffs) {
  for (const int loser : {0, 1}) {
    const std::size_t needed = possible_losses(rules, dice[loser]);
    if (payoffs[loser].size() != needed) {
      throw InputError("payoffs[" + std::to_string(loser) + "] has " +
                       std::to_string(payoffs[loser].size()) + " values, but needs " +
                       std::to_string(needed) + ": one for each number of dice that player " +
                       std::to_string(loser) + " can lose");
    }
    check_payoffs(payoffs[loser]);
  }
  if (calza_payoffs && !rules.allows_calza(2)) {
    throw InputError("these rules allow two players no calza, so it can have no payoffs");
  }
  const CalzaPayoffs calza = calza_payoffs.value_or(
      CalzaPayoffs{{{payoffs[0][0], payoffs[1][0]}, {payoffs[1][0], payoffs[0][0]}}});
  for (const auto& row : calza) check_payoffs(row);

  const Ladder ladder(rules, dice[0] + dice[1]);
  Tables tables{.rules = rules,
                .hands = {Hands(rules, dice[0]), Hands(rules, dice[1])},
                .ladder = ladder,
                .spots = Spots(rules, ladder),
                .payoffs = std::move(payoffs),
                .calza_payoffs = calza,
                .counts = {}};
  for (const int at : {0, 1}) {
    tables.counts[at] = counts_by_tally(rules, tables.spots, tables.hands[at]);
  }
  tables_ = std::make_shared<const Tables>(std::move(tables));
}

Call Round::call_at(Player mover, Spot spot, int count) const {
  const bool calza = spots().is_calza(spot);
  const Player caller = calza ? mover : other(mover);
  return {.claimant = seat(other(caller)),
          .caller = seat(caller),
          .quantity = ladder().claim(spots().rung(spot)).quantity,
          .count = count,
          .calza = calza};
}

Outcome Round::outcome_at(Player mover, Spot spot, int count) const {
  return outcome_of(rules(), call_at(mover, spot, count), kBothSeats);
}

double Round::payoff(Player player, const Call& call) const {
  const Outcome outcome = outcome_of(rules(), call, kBothSeats);
  const std::vector<double>& by_loss = payoffs()[outcome.loser];
  const double openers = call.calza
                             ? calza_payoffs()[call.caller][outcome.caller_right ? 1 : 0]
                             : by_loss[std::min<std::size_t>(-outcome.change, by_loss.size()) - 1];
  return player == Player::kOpener ? openers : -openers;
}

double Round::payoff_at(Player player, Player mover, Spot spot, int count) const {
  return payoff(player, call_at(mover, spot, count));
}

double Round::payoff(Player player, Player claimant, int rung, int count) const {
  return payoff_at(player, claimant, Spots::plain(rung), count);
}

double Round::payoff(std::span<const Face> opener, std::span<const Face> responder,
                     std::span<const Claim> history, Action call) const {
  if (history.empty()) throw IllegalMoveError("there is no claim to challenge");
  if (call.is_claim()) throw IllegalMoveError(to_string(call) + " does not end the round");
  std::vector<Rung> moves = ladder().rungs_of(history);
  if (call.is_calza()) {
    if (!has_calza()) throw IllegalMoveError("these rules allow two players no calza");
    moves.push_back(spots().calza_rung());
  }
  const Spot end = spots().after(moves);
  const auto count = [&](Player player, std::span<const Face> roll) {
    return counts(player, spots().tally(end))[hands(player).index(roll)];
  };
  return payoff_at(Player::kOpener, player_after(moves.size() - 1), end,
                   count(Player::kOpener, opener) + count(Player::kResponder, responder));
}

std::pair<double, double> Round::payoff_range() const {
  std::vector<double> all;
  for (const int at : {0, 1}) {
    all.insert(all.end(), payoffs()[at].begin(), payoffs()[at].end());
    all.insert(all.end(), calza_payoffs()[at].begin(), calza_payoffs()[at].end());
  }
  const auto [least, most] = std::ranges::minmax(all);
  return {least, most};
}

double Round::payoff_scale() const {
  const auto [least, most] = payoff_range();
  return std::max(std::abs(least), std::abs(most));
}

}  // namespace dudo
