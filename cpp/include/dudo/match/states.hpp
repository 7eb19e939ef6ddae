#pragma once

// The states of a two-player match, and how their bounds follow from one another.

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "dudo/game/match.hpp"
#include "dudo/game/round.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/limits.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// The dice of a round's opener, and of its responder.
using MatchState = std::array<int, 2>;

/// Bounds on what the match is worth to the opener of each state: +1 if won, and -1 if lost.
using StateBounds = std::map<MatchState, Bounds>;

/// Every state that a match can reach, by rising total, so that each follows those that it leads
/// to and the match's first comes last. Throws InputError, with the reason, if the match has more
/// than two players or can return to a state.
std::vector<MatchState> match_states(const Match& match);

/// The start of the next round, unless a player has no dice and the match is over.
struct Successor {
  MatchState dice;
  bool same_opener;
};

/// Where each outcome of a challenge leads, laid out as `Payoffs` is.
std::array<std::vector<Successor>, 2> successors(const Round& round);

/// A state's round, in which each way to end it pays the opener `payoff` of where it leads.
Round round_paying(const Rules& rules, MatchState state,
                   const std::function<double(const Successor& next)>& payoff);

/// A state's round, paying the values of the states that follow: their lower bounds for its opener
/// at `share` 0, and their upper bounds at 1.
Round round_between(const Rules& rules, MatchState state, const StateBounds& later, double share);

/// The bound on the match that one player's tree proves, given the bounds of later states.
double proved_bound(const Strategy& strategy, Player owner, const StateBounds& later,
                    const Poll& poll = {}, int threads = 1);

}  // namespace dudo
