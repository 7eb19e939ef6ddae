#include "dudo/match/solution.hpp"

#include <variant>

#include "dudo/cfr/solver.hpp"
#include "dudo/match/files.hpp"
#include "dudo/match/solver.hpp"
#include "dudo/play/equilibrium.hpp"
#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

namespace {

int code_of(StoppedBy reason) {
  switch (reason) {
    case StoppedBy::kTarget:
      return DUDO_STOPPED_BY_TARGET;
    case StoppedBy::kTime:
      return DUDO_STOPPED_BY_TIME;
    case StoppedBy::kMemory:
      return DUDO_STOPPED_BY_MEMORY;
    case StoppedBy::kIterations:
      return DUDO_STOPPED_BY_ITERATIONS;
    case StoppedBy::kInterrupt:
      return DUDO_STOPPED_BY_INTERRUPT;
  }
  return DUDO_NONE;
}

Limits read_limits(const dudo_limits* given) {
  if (given == nullptr) return {};
  const Limits limits{.target = given->target,
                      .time_limit = given->time_limit,
                      .memory_limit = given->memory_limit,
                      .threads = checked_threads(given->threads),
                      .iterations = given->iterations};
  limits.validate();
  return limits;
}

/// Runs a solver until it meets a limit, or returns false if the watcher ends it first.
template <class Solver>
bool run(Solver& solver, const Limits& limits, dudo_watcher watcher, void* context) {
  struct Interrupt : std::exception {};
  const auto poll = [&](std::uint64_t) {
    const Progress now = solver.progress();
    const dudo_progress progress{.lower = now.bounds.lower,
                                 .upper = now.bounds.upper,
                                 .seconds = now.seconds,
                                 .iterations = now.iterations};
    if (watcher(context, &progress) != 0) throw Interrupt{};
  };
  try {
    solver.run(limits, watcher == nullptr ? Poll{} : poll);
  } catch (const Interrupt&) {
    return false;
  }
  return true;
}

}  // namespace

dudo_status dudo_default_limits(dudo_limits* limits) {
  return guarded([&] {
    const Limits usual;
    required(limits, "limits") = {.target = usual.target,
                                  .time_limit = usual.time_limit,
                                  .memory_limit = usual.memory_limit,
                                  .iterations = usual.iterations,
                                  .threads = usual.threads};
  });
}

dudo_status dudo_solve(const dudo_game* game, const dudo_limits* limits, dudo_watcher watcher,
                       void* context, dudo_solution** solution) {
  return hand_over(solution, [&] {
    const Limits chosen = read_limits(limits);
    if (checked(game).lone_round) {
      const Round* round = game->round().of_two();
      if (round == nullptr) {
        throw InputError("dudo_solve takes two players, not " +
                         std::to_string(game->match.players()) +
                         "; C++ and Python solve larger rounds");
      }
      CfrSolver solver(*round);
      const auto reason =
          run(solver, chosen, watcher, context) ? solver.stopped_by() : StoppedBy::kInterrupt;
      return dudo_solution(Solution{.strategy = solver.strategy(),
                                    .bounds = solver.bounds(),
                                    .converged = solver.bounds().exploitability() <= chosen.target},
                           reason);
    }
    MatchSolver solver(game->match);
    const bool ended = run(solver, chosen, watcher, context);
    const MatchSolution solved = solver.solution();
    return dudo_solution(solved, ended ? solved.stopped_by() : StoppedBy::kInterrupt);
  });
}

dudo_status dudo_load(const char* path, dudo_solution** solution) {
  return hand_over(solution, [&] {
    const std::filesystem::path file = path_of("path", path);
    return holds_match(file) ? dudo_solution(load(file)) : dudo_solution(load_round(file));
  });
}

dudo_status dudo_presolved(const dudo_rules* rules, dudo_solution** solution) {
  return hand_over(solution, [&] {
    checked(rules).rules.validate();
    find_shipped_data();
    return dudo_solution(presolved(rules->rules));
  });
}

dudo_status dudo_solution_round(const dudo_solution* match, int opener_dice, int responder_dice,
                                dudo_solution** round) {
  return hand_over(round, [&] {
    return dudo_solution(checked(match).match().round({opener_dice, responder_dice}));
  });
}

void dudo_solution_free(dudo_solution* solution) { destroy(solution); }

dudo_status dudo_solution_describe(const dudo_solution* solution, dudo_solution_info* info) {
  return guarded([&] {
    const std::optional<StoppedBy> reason = checked(solution).stopped_by;
    required(info, "info") = {.lower = solution->bounds.lower,
                              .upper = solution->bounds.upper,
                              .stopped_by = reason ? code_of(*reason) : DUDO_NONE};
  });
}

dudo_status dudo_solution_game(const dudo_solution* solution, dudo_game** game) {
  return hand_over(game, [&] { return checked(solution).game; });
}

dudo_status dudo_solution_save(const dudo_solution* solution, const char* path) {
  return guarded([&] {
    std::visit([&](const auto& solved) { save(solved, path_of("path", path)); },
               checked(solution).solved);
  });
}

dudo_status dudo_solution_probabilities(const dudo_solution* round, const int* hand, int dice,
                                        const int* claims, int num_claims, double* probabilities,
                                        int size) {
  return guarded([&] {
    checked(round).strategy().write_probabilities(hand, dice, claims, num_claims, probabilities,
                                                  size);
  });
}

dudo_status dudo_solution_strategy(const dudo_solution* round, dudo_strategy** strategy) {
  return hand_over(strategy, [&] { return checked(round).strategy(); });
}

dudo_status dudo_solution_bot(const dudo_solution* match, dudo_bot** bot) {
  return hand_over(bot, [&] {
    find_shipped_data();
    return dudo_bot{.bot = std::make_shared<EquilibriumBot>(checked(match).match())};
  });
}
