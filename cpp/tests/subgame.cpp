#include "dudo/game/subgame.hpp"

#include <cmath>
#include <vector>

#include "dudo/cfr/solver.hpp"
#include "dudo/evaluate/action_values.hpp"
#include "dudo/evaluate/expected_value.hpp"
#include "dudo/strategy/ranges.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

constexpr Limits kQuickly{.target = 1e-3, .time_limit = 600, .threads = 1};

/// One die each with three faces, after 1x2, where the opener holds a 2 and the responder a 3.
Subgame known_hands() {
  return {Round(Rules::preset("dudo", 3), {1, 1}), {0}, {{{0, 2, 0}, {0, 0, 5}}}};
}

}  // namespace

TEST_CASE("a subgame is solved, measured and read with its own ranges") {
  const Subgame spot = known_hands();
  const Solution solution = solve(spot, kQuickly);
  CHECK(solution.converged);
  CHECK(solution.bounds.upper == Near{-1, 2e-3});  // The responder claims 1x3, and no more is true.
  CHECK(expected_value(spot, solution.strategy, solution.strategy) == Near{-1, 2e-3});
  CHECK(range(spot, solution.strategy, Player::kOpener, spot.history()) == std::vector{0., 1., 0.});

  const ActionIds ids = spot.round().action_ids();
  const std::vector<double> values = action_values(spot, solution.strategy, spot.history());
  const auto with_a_three = std::span(values).last(spot.round().num_actions());
  CHECK(with_a_three[ids.of(claim(1, 3))] == Near{1, 1e-12});
  CHECK(with_a_three[ids.challenge()] == Near{-1, 1e-12});
  CHECK(std::isnan(with_a_three[ids.of(claim(1, 2))]));
}

TEST_CASE("CFR obeys pins, and refuses those that are no mix") {
  const Subgame spot = known_hands();
  const Pin pin{.history = {0}, .hand = 2, .mix = {{1, 0.75}, {Choice::kChallenge, 0.25}}};
  CfrSolver solver(spot, {pin});
  solver.run(kQuickly);
  CHECK(solver.bounds().lower == Near{-0.5, 2e-3});
  CHECK(solver.bounds().upper == Near{-0.5, 2e-3});
  CHECK_THROWS_AS(solver.offer(solve(spot, kQuickly).strategy), InputError);

  CHECK_THROWS_AS(CfrSolver(spot, {pin, pin}), InputError);
  CHECK_THROWS_AS(CfrSolver(spot, {{.history = {0}, .hand = 2, .mix = {{1, 0.5}}}}), InputError);
  CHECK_THROWS_AS(CfrSolver(spot, {{.history = {}, .hand = 2, .mix = {{1, 1}}}}), InputError);
}

TEST_CASE("a subgame with low raises that share an answer is certified as it is stored") {
  const Round round(Rules{}, {3, 3});
  const std::vector<double> even(round.hands(Player::kOpener).size(), 1);
  const Subgame spot(round, {0}, {even, even});
  const Solution solution = solve(spot, {.time_limit = 600, .threads = 1, .iterations = 40});
  const double best = best_response(spot, solution.strategy, Player::kResponder).value;
  CHECK(solution.bounds.lower == Near{-best, 1e-9});
}

TEST_CASE("low claims on the way to a pin have nodes of their own, in a saved state too") {
  const Round round(Rules{}, {2, 2});
  const std::vector<Pin> pins{{.history = {0, 2}, .hand = 5, .mix = {{3, 0.5}, {9, 0.5}}},
                              {.history = {1}, .hand = 7, .mix = {{Choice::kChallenge, 1}}}};
  const Limits briefly{.time_limit = 600, .threads = 1, .iterations = 30};
  constexpr int kFloor = 8;
  CfrSolver first(round, pins, kFloor);
  first.run(briefly);

  CfrSolver resumed(round, pins, kFloor);
  CfrSolver unpinned(round, kFloor);
  for (const Player kept : kPlayers) resumed.restore(kept, first.state(kept));
  CHECK_THROWS_AS(unpinned.restore(Player::kOpener, first.state(Player::kOpener)), InputError);
  resumed.run(briefly);
  CHECK(resumed.bounds().exploitability() < first.bounds().exploitability());
  CHECK(certify(resumed.strategy(), pins).lower == Near{resumed.bounds().lower, 1e-12});
}

}  // namespace dudo
