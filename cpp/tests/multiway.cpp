#include <numeric>
#include <stdexcept>
#include <variant>

#include "dudo/match/files.hpp"
#include "dudo/multiway/solver.hpp"
#include "dudo/play/multiway_bot.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

MultiwayRound round_of(const std::vector<int>& dice, const Rules& rules = Rules::preset("perudo")) {
  return {rules, dice};
}

TEST_CASE("three players converge with every instruction set, and the gains are responses'") {
  for_each_instruction_set([] {
    const MultiwaySolution solution = solve(round_of({1, 1, 1}), {.target = 2e-3});
    CHECK(solution.converged);
    const auto& [values, gains] = solution.certificate;
    CHECK(std::accumulate(values.begin(), values.end(), 0.0) == Near{0});
    for (Seat seat = 0; seat < 3; ++seat) {
      const MultiwayResponse response = best_response(solution.strategy, seat);
      CHECK(response.value == Near{values[seat] + gains[seat], 1e-9});
      CHECK(expected_values(response.strategy)[seat] == Near{response.value});
    }
  });
}

TEST_CASE("the largest tables and hands fit the kernels") {
  const Rules house{.faces = kMaxFaces, .wild_claims = WildClaims::kCancel, .calza = true};
  for_each_instruction_set([&] {
    for (const MultiwayRound& round :
         {round_of(std::vector(6, kMaxCfrDice), Rules{.faces = 2}), round_of({5, 1, 1}, house)}) {
      const auto improves = [](MultiwaySolver solver, std::uint64_t iterations) {
        const double before = solver.certificate().exploitability();
        solver.run({.threads = 1, .iterations = iterations});
        return solver.certificate().exploitability() < before;
      };
      CHECK(improves(MultiwaySolver(round, round.spots().moves(kStart).front().rung), 16));
      // The solver's own floor can make its first strategy hard to beat.
      CHECK(improves(MultiwaySolver(round), 32));
    }
  });
}

TEST_CASE("a multiway solve goes on from a pause, or from its saved state, as it would have") {
  const MultiwayRound round = round_of({2, 1, 1});
  const Limits limits{.target = 0, .iterations = 60};
  MultiwaySolver straight(round);
  straight.run(limits);
  MultiwaySolver paused(round);
  CHECK_FALSE(paused.run(limits, {}, 0));
  MultiwaySolver restored(round);
  restored.restore(paused.state());
  while (!paused.run(limits, {}, 0)) CHECK_FALSE(paused.stopped_by());
  restored.run(limits);
  CHECK(paused.stopped_by() == StoppedBy::kIterations);
  CHECK(paused.certificate().gains == straight.certificate().gains);
  CHECK(restored.state() == straight.state());
  CHECK_THROWS_AS(MultiwaySolver(round_of({3, 3, 3})).restore(straight.state()), InputError);
}

TEST_CASE("a multiway solver stays usable after its poll throws") {
  MultiwaySolver solver(round_of({2, 2, 1}));
  const auto stop = [](std::uint64_t /*done*/) { throw std::runtime_error("stop"); };
  CHECK_THROWS_AS(solver.run({.target = 0}, stop), std::runtime_error);
  CHECK(solver.stopped_by() == StoppedBy::kInterrupt);
  solver.run({.target = 0, .iterations = solver.iterations() + 20});
  CHECK(certify(solver.strategy()).gains == solver.certificate().gains);
}

TEST_CASE("a multiway solution has a flat form, and plays only its own round") {
  const MultiwaySolution solution = solve(round_of({1, 2, 1}), {.iterations = 30});
  const auto read = std::get<MultiwaySolution>(from_flat(to_flat(solution), "bytes"));
  CHECK(read.certificate.gains == solution.certificate.gains);
  CHECK(certify(read.strategy).values == solution.certificate.values);

  const MultiwayBot bot(read.strategy);
  const Match match(Rules::preset("perudo"), {2, 1, 1});
  const Hand hand(match.rules(), roll({4}));
  const Position turned(match, match.dice(), 2);
  std::vector<Choice> choices;
  read.strategy.choices(3, {}, choices);
  const ActionMix mix = checked_probabilities(bot, View(turned, 2, hand));
  REQUIRE(mix.size() == choices.size());
  CHECK(mix[0].probability == Near{choices[0].probability});
  const Position other(match, match.dice(), 1);
  CHECK_THROWS_AS(checked_probabilities(bot, View(other, 1, hand)), InputError);
}

}  // namespace
}  // namespace dudo
