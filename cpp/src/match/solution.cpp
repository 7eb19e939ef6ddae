#include "dudo/match/solution.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "dudo/game/options.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// How far two floating-point routes to one bound may differ.
constexpr double kBoundsTolerance = 1e-9;

std::string differences(const Rules& own, const Rules& other) {
  std::string listed;
  for (const RuleOption& option : rule_options()) {
    if (option.get(own) == option.get(other)) continue;
    listed += (listed.empty() ? "" : "; ") + option.name + " " + option.spell(option.get(own)) +
              ", not " + option.spell(option.get(other));
  }
  return listed;
}

}  // namespace

MatchSolution::MatchSolution(Parts parts) : parts_(std::move(parts)) {
  const std::vector<MatchState> needed = match_states(match());
  const auto listed = [&](MatchState at) {
    return states().contains(at) && efforts().contains(at);
  };
  if (states().size() != needed.size() || efforts().size() != needed.size() ||
      !std::ranges::all_of(needed, listed)) {
    throw InputError("its states are not those of its match");
  }
  for (const auto& [state, bounds] : states()) {
    const Effort effort = efforts().at(state);
    if (!(std::abs(bounds.lower) <= 1 && std::abs(bounds.upper) <= 1 && effort.seconds >= 0 &&
          std::isfinite(effort.seconds + effort.exploitability))) {
      throw InputError("a state's bounds or effort are out of range");
    }
  }
}

Bounds MatchSolution::bounds() const { return states().at({match().dice()[0], match().dice()[1]}); }

void MatchSolution::check_has(MatchState state) const {
  if (states().contains(state)) return;
  throw InputError("the solved match has no state with dice " + std::to_string(state[0]) + " and " +
                   std::to_string(state[1]));
}

Solution MatchSolution::round(MatchState state) const {
  check_has(state);
  const Round between = round_between(match().rules(), state, states(), 0.5);
  return {.strategy = parts_.source(state).for_round(between),
          .bounds = states().at(state),
          .converged = converged()};
}

MatchSolution MatchSolution::for_rules(const Rules& rules) const {
  rules.validate();
  if (!two_player_relabelling(match().rules(), rules)) {
    throw InputError("the solution is for other rules: " + differences(match().rules(), rules));
  }
  Parts parts = parts_;
  parts.match = Match(rules, {match().dice().begin(), match().dice().end()});
  return MatchSolution(std::move(parts));
}

MatchSolution MatchSolution::from_state(MatchState state) const {
  check_has(state);
  Parts parts = parts_;
  parts.match = Match(match().rules(), {state[0], state[1]});
  const std::vector<MatchState> kept = match_states(parts.match);
  const auto dropped = [&](const auto& entry) {
    return std::ranges::count(kept, entry.first) == 0;
  };
  std::erase_if(parts.states, dropped);
  std::erase_if(parts.efforts, dropped);
  return MatchSolution(std::move(parts));
}

MatchSolution MatchSolution::verify(int threads, const Poll& poll) const {
  Parts proved = parts_;
  proved.states.clear();
  const int all = threads == 0 ? available_threads() : threads;
  for (const MatchState state : match_states(match())) {
    if (poll) poll(proved.states.size());
    const Strategy played = parts_.source(state).for_round(Round(match().rules(), state));
    std::array<double, 2> sides{};
    const auto prove = [&](std::uint64_t owner, int thread) {
      sides[owner] = proved_bound(played, kPlayers[owner], proved.states,
                                  thread == 0 ? poll : Poll(), (all + 1) / 2);
    };
    run_parallel(sides.size(), all, prove);
    proved.states[state] = {.lower = sides[0], .upper = sides[1]};
  }
  MatchSolution result(std::move(proved));
  result.parts_.converged &=
      result.bounds().exploitability() <= bounds().exploitability() + kBoundsTolerance;
  return result;
}

}  // namespace dudo
