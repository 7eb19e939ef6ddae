#include "coach/solved_rounds.hpp"

#include <limits>
#include <utility>

#include "dudo/evaluate/action_values.hpp"
#include "dudo/match/solver.hpp"
#include "dudo/network/shipped.hpp"
#include "dudo/support/error.hpp"

namespace dudo::coach {
namespace {

/// What is left of a match is solved on the spot up to this many dice, times their faces.
constexpr int kMostDieFacesToSolve = 24;
/// Limited by work and not by time, so that the same question gets the same answer.
constexpr Limits kQuickSolve{.target = 2e-3,
                             .time_limit = std::numeric_limits<double>::infinity(),
                             .threads = 1,
                             .work = 3e7};

MatchState duel_state(const Position& position) {
  return {position.dice(position.opener()), position.dice(position.next_seat(position.opener()))};
}

bool can_be_solved(const Rules& rules) {
  try {
    return !match_states(Match(rules, {1, 1})).empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<Rung> history_in(const Round& round, const Position& position) {
  std::vector<Rung> history;
  position.for_each_claim(
      [&](Seat /*maker*/, Claim claim) { history.push_back(round.ladder().rung(claim)); });
  return history;
}

std::vector<double> SolvedRound::action_values(const std::vector<Rung>& history,
                                               const Poll& poll) const {
  {
    const std::scoped_lock lock(mutex_);
    if (early_values_.contains(history)) return early_values_.at(history);
  }
  std::vector<double> values = dudo::action_values(round(), strategy(), history, poll);
  const std::scoped_lock lock(mutex_);
  if (history.size() < 2) early_values_.try_emplace(history, values);
  return values;
}

SolvedRounds::SolvedRounds(const Rules& rules, std::optional<MatchSolution> match,
                           std::optional<Solution> round)
    : rules_(rules), match_(std::move(match)), round_(std::move(round)), equity_(master_equity()) {
  if (!match_) return;
  for (const auto& [state, bounds] : match_->states()) {
    if (bounds.exploitability() <= Coach::kPlayable) equity_.solved[state] = bounds;
  }
}

const SolvedRound* SolvedRounds::find(const Position& position, const Poll& poll) const {
  if (position.players_left() != 2) return nullptr;
  const MatchState state = duel_state(position);
  {
    const std::scoped_lock lock(mutex_);
    if (loaded_.contains(state)) return loaded_.at(state).get();
  }
  // With no lock: loading may wait for Python's, which a thread that waited here could be holding.
  std::unique_ptr<const SolvedRound> loaded = load(position, poll);
  const std::scoped_lock lock(mutex_);
  return loaded_.try_emplace(state, std::move(loaded)).first->second.get();
}

std::unique_ptr<const SolvedRound> SolvedRounds::load(const Position& position,
                                                      const Poll& poll) const {
  const MatchState state = duel_state(position);
  if (why_missing(position) == Uncertified::kNo) {
    return std::make_unique<SolvedRound>(round_ ? *round_ : match_->round(state), true);
  }
  if (position.total_dice() * rules_.faces > kMostDieFacesToSolve || !can_be_solved(rules_)) {
    return nullptr;
  }
  Solution solved = solve(Match(rules_, {state[0], state[1]}), kQuickSolve, poll).round(state);
  if (solved.bounds.exploitability() > Coach::kPlayable) return nullptr;
  return std::make_unique<SolvedRound>(std::move(solved), false);
}

Uncertified SolvedRounds::why_missing(const Position& position) const {
  if (position.players_left() != 2) return Uncertified::kManyPlayers;
  const MatchState state = duel_state(position);
  if (round_) {
    const Round& round = round_->strategy.round();
    if (state != MatchState{round.dice(Player::kOpener), round.dice(Player::kResponder)}) {
      return Uncertified::kNotCovered;
    }
    const bool playable = round_->bounds.exploitability() <= Coach::kPlayable * match_payoff(round);
    return playable ? Uncertified::kNo : Uncertified::kTooRough;
  }
  if (!match_) return can_be_solved(rules_) ? Uncertified::kNoSolution : Uncertified::kUnsolvable;
  if (!match_->states().contains(state)) return Uncertified::kNotCovered;
  return equity_.solved.contains(state) ? Uncertified::kNo : Uncertified::kTooRough;
}

}  // namespace dudo::coach
