#include <algorithm>
#include <utility>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/match/solver.hpp"
#include "dudo/strategy/mend.hpp"

namespace dudo {
namespace {

// Raising instead of challenging a proved claim may add this many entries to a tree, and may cost
// this share of the round's exploitability.
constexpr double kMendedShare = 0.05;
constexpr std::size_t kMendedAtLeast = 2000;
constexpr double kMendingCost = 0.05;
constexpr double kMendingCostAtLeast = 2e-6;

}  // namespace

Strategy without_hopeless_challenges(const Strategy& strategy, Bounds bounds, const Poll& poll) {
  const double allowed = std::max(kMendingCost * bounds.exploitability(), kMendingCostAtLeast);
  Strategy result = strategy;
  for (const Player owner : kPlayers) {
    const Tree& tree = strategy.tree(owner);
    const auto share =
        static_cast<std::size_t>(kMendedShare * static_cast<double>(tree.hand.size()));
    for (const bool only_off_tree : {false, true}) {
      Tree mended = raise_proved_claims(strategy.round(), owner, tree,
                                        std::max(share, kMendedAtLeast), only_off_tree);
      const double bound = certify(strategy.round(), owner, mended, {}, poll);
      const double cost = owner == Player::kOpener ? bounds.lower - bound : bound - bounds.upper;
      if (cost > allowed) continue;
      result = result.with_tree(owner, std::move(mended));
      break;
    }
  }
  return result;
}

StateResult solve_state(const StateTask& task, const Poll& poll) {
  CfrSolver solver(task.round);
  solver.run(task.limits, poll);
  return {.strategy = without_hopeless_challenges(solver.strategy(), solver.bounds(), poll),
          .progress = solver.progress(),
          .stopped_by = *solver.stopped_by()};
}

}  // namespace dudo
