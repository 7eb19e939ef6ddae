#include "dudo/cfr/solver.hpp"

#include <stdexcept>

#include "testing.hpp"

namespace dudo {
namespace {

/// A limit that a sanitizer or an emulator does not reach, so that only the target ends a solve.
Limits until(double target, int threads = 1) {
  return {.target = target, .time_limit = 600, .threads = threads};
}

void check_encloses(const Bounds& bounds, double value) {
  CHECK(bounds.lower <= value);
  CHECK(bounds.upper >= value);
}

}  // namespace

TEST_CASE("CFR's bounds close on the exact values, with each instruction set") {
  const auto check = [](const Round& round, double value, int threads) {
    const Solution solution = solve(round, until(2e-3, threads));
    CHECK(solution.converged);
    const Bounds again = certify(solution.strategy);
    CHECK(again.exploitability() <= 2e-3);
    check_encloses(solution.bounds, value);
    CHECK(solution.bounds.lower == Near{again.lower, 1e-9});
    CHECK(solution.bounds.upper == Near{again.upper, 1e-9});
  };
  for_each_instruction_set([&] {
    check(Round(Rules{}, {1, 1}), -7.0 / 258, 1);
    check(Round(Rules::preset("perudo", 4), {1, 2}), -43.0 / 224, 2);
  });
}

TEST_CASE("CFR's bounds hold on hands that fill many vectors") {
  for_each_instruction_set([] {
    const Limits briefly{.time_limit = 0.5, .threads = 2};
    const Solution five = solve(Round(Rules{}, {5, 5}), briefly);
    CHECK(five.bounds.lower <= 0.00331);
    CHECK(five.bounds.upper >= -0.00266);
    const Solution most = solve(Round(Rules::preset("dudo", 3), {kMaxCfrDice, 2}), briefly);
    CHECK(certify(most.strategy).upper == Near{most.bounds.upper, 1e-9});
  });
}

TEST_CASE("a forced floor may stop short, but its bounds still hold") {
  CfrSolver solver(Round(Rules{}, {1, 1}), 4);
  solver.run({.target = 1e-6, .time_limit = 0.2, .threads = 1});
  check_encloses(solver.bounds(), -7.0 / 258);
  check_encloses(certify(solver.strategy()), -7.0 / 258);
}

TEST_CASE("a solver goes on from a saved state, and refuses a cut one") {
  const Round round(Rules::preset("dudo", 4), {2, 1});
  CfrSolver first(round);
  first.run(until(2e-2));
  CfrSolver second(round);
  for (const Player kept : kPlayers) {
    const auto state = first.state(kept);
    CHECK_THROWS_AS(second.restore(kept, std::span(state).first(state.size() / 2)), InputError);
    second.restore(kept, state);
  }
  second.offer(first.strategy());
  CHECK(second.bounds().exploitability() <= 2e-2);
  second.run(until(3e-3));
  CHECK(second.bounds().exploitability() <= 3e-3);
  check_encloses(second.bounds(), 59.0 / 336);
}

TEST_CASE("a solver that is interrupted keeps a certified strategy") {
  CfrSolver solver(Round(Rules{}, {2, 2}));
  const Poll stop = [](std::uint64_t) { throw std::runtime_error("stop"); };
  CHECK_THROWS_WITH(solver.run(until(1e-12, 2), stop), "stop");
  CHECK(certify(solver.strategy()).lower == Near{solver.bounds().lower, 1e-9});
}

TEST_CASE("a round past the solver's limits is refused") {
  CHECK_THROWS_AS(solve(Round(Rules{}, {kMaxCfrDice + 1, 1})), TooLargeError);
}

}  // namespace dudo
