#include "dudo/match/states.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/game/outcome.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

Successor after(const Round& round, const Call& call) {
  const Outcome outcome = outcome_of(round.rules(), call, kBothSeats);
  const Player opens = kPlayers[outcome.opener(kBothSeats, seat(Player::kOpener))];
  const auto left = [&](Player player) {
    return outcome.dice_after(seat(player), round.dice(player), kMaxDice);
  };
  return {.dice = {left(opens), left(other(opens))}, .same_opener = opens == Player::kOpener};
}

/// For the opener of `state`, which may be the end of the match.
Bounds bounds_at(const Rules& rules, MatchState state, const StateBounds& known) {
  const Seats seats = (state[0] > 0 ? seat_bit(0) : 0) | (state[1] > 0 ? seat_bit(1) : 0);
  if (seats == kBothSeats) return known.at(state);
  const double result = winner_of(rules, seats, 2) == 0 ? 1 : -1;
  return {.lower = result, .upper = result};
}

}  // namespace

std::vector<MatchState> match_states(const Match& match) {
  if (match.players() != 2) {
    throw InputError("only a match of two players can be solved, not of " +
                     std::to_string(match.players()) +
                     ": with three or more, an equilibrium guarantees nothing against the others, "
                     "and only a lone round can be solved");
  }
  if (match.rules().allows_calza(2) && match.rules().calza_prize == CalzaPrize::kRegain) {
    throw InputError(
        "a match cannot be solved if calza wins a die back with two players: play could return to "
        "earlier dice, and each state's bounds are proved from those with fewer. It can be solved "
        "with the calza prize claimant or others");
  }
  const MatchState first{match.dice()[0], match.dice()[1]};
  std::vector<MatchState> states;
  for (int total = 2; total < match.total_dice(); ++total) {
    for (int opener = 1; opener < total; ++opener) {
      const auto [fewer, more] = std::minmax({opener, total - opener});
      if (fewer <= std::ranges::min(first) && more <= std::ranges::max(first)) {
        states.push_back({opener, total - opener});
      }
    }
  }
  states.push_back(first);
  return states;
}

std::array<std::vector<Successor>, 2> successors(const Round& round) {
  std::array<std::vector<Successor>, 2> all;
  for (const Seat loser : {0, 1}) {
    for (int lost = 1; std::cmp_less_equal(lost, round.payoffs()[loser].size()); ++lost) {
      all[loser].push_back(
          after(round, {.claimant = loser, .caller = 1 - loser, .quantity = lost, .count = 0}));
    }
  }
  return all;
}

Round round_paying(const Rules& rules, MatchState state,
                   const std::function<double(const Successor&)>& payoff) {
  const Round plain(rules, state);
  const auto challenged = successors(plain);
  Payoffs payoffs;
  for (const Seat loser : {0, 1}) {
    for (const Successor& next : challenged[loser]) payoffs[loser].push_back(payoff(next));
  }
  if (!plain.has_calza()) return {rules, state, std::move(payoffs)};
  CalzaPayoffs calza{};
  for (const Seat caller : {0, 1}) {
    for (const int right : {0, 1}) {
      const Call call{
          .claimant = 1 - caller, .caller = caller, .quantity = 1, .count = right, .calza = true};
      calza[caller][right] = payoff(after(plain, call));
    }
  }
  return {rules, state, std::move(payoffs), calza};
}

Round round_between(const Rules& rules, MatchState state, const StateBounds& later, double share) {
  return round_paying(rules, state, [&](const Successor& next) {
    Bounds bounds = bounds_at(rules, next.dice, later);
    if (!next.same_opener) bounds = {.lower = -bounds.upper, .upper = -bounds.lower};
    return ((1 - share) * bounds.lower) + (share * bounds.upper);
  });
}

double proved_bound(const Strategy& strategy, Player owner, const StateBounds& later,
                    const Poll& poll, int threads) {
  const Round& played = strategy.round();
  const MatchState state{played.dice(Player::kOpener), played.dice(Player::kResponder)};
  const Round round = round_between(played.rules(), state, later, seat(owner));
  return std::clamp(certify(round, owner, strategy.tree(owner), {}, poll, threads), -1.0, 1.0);
}

}  // namespace dudo
