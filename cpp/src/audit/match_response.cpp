#include "dudo/audit/match_response.hpp"

#include <optional>

#include "dudo/evaluate/best_response.hpp"

namespace dudo {

MatchResponse best_response(const MatchSolution& solution, int threads, const Poll& poll) {
  MatchResponse response{.values = {}, .margin = 0, .exploiter = Exploiter(false)};
  // In the opener's payoff: the best responder holds it to `lower`, and the best opener gets
  // `upper`.
  StateBounds values;
  for (const MatchState state : match_states(solution.match())) {
    if (poll) poll(values.size());
    const Strategy played = solution.round(state).strategy;
    std::array<std::optional<BestResponse>, 2> best;
    const auto respond = [&](std::uint64_t at, int thread) {
      const double share = kPlayers[at] == Player::kOpener ? 1 : 0;
      const Round round = round_between(solution.match().rules(), state, values, share);
      best[at] = best_response(played.for_round(round), kPlayers[at], thread == 0 ? poll : Poll());
    };
    run_parallel(best.size(), threads == 0 ? available_threads() : threads, respond);
    const Match from_here(solution.match().rules(), {state[0], state[1]});
    for (const Player player : kPlayers) {
      const BestResponse& found = best[seat(player)].value();
      response.values[seat(player)] = found.value;
      response.exploiter.set(from_here, seat(player), found.strategy.tree(player));
    }
    response.margin += rounding_margin(Round(solution.match().rules(), state));
    values[state] = {.lower = -response.values[1], .upper = response.values[0]};
  }
  return response;
}

}  // namespace dudo
