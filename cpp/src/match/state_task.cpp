#include "dudo/match/solver.hpp"
#include "dudo/strategy/blunders.hpp"

namespace dudo {

StateResult solve_state(const StateTask& task, const Poll& poll) {
  CfrSolver solver(task.round);
  if (task.start) solver.offer(*task.start);
  for (const Player player : kPlayers) {
    if (!task.work.empty()) solver.restore(player, task.work.at(seat(player)));
  }
  solver.run(task.limits, poll);
  return {.strategy = without_blunders(solver.strategy()),
          .progress = solver.progress(),
          .stopped_by = *solver.stopped_by(),
          .work = {solver.state(Player::kOpener), solver.state(Player::kResponder)}};
}

}  // namespace dudo
