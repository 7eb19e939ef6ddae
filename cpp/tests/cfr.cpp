#include "dudo/cfr/solver.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "cfr/floor.hpp"
#include "cfr/tuning.hpp"
#include "dudo/evaluate/expected_value.hpp"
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

TEST_CASE("a floor that stalls a run is lowered, though a start nearly meets the target") {
  const Round round(Rules::preset("liars-dice", 3), {2, 2});
  CfrSolver first(round, 0);
  first.run(until(1e-3));
  // A saved state keeps the runs on their first floors, which lose far more than the start does.
  CfrSolver begun(round, cfr::Floor::first(cfr::KernelTables(round), Player::kOpener).rung);
  begun.run({.target = 0, .threads = 1, .iterations = 20});
  CfrSolver second(round);
  for (const Player kept : kPlayers) second.restore(kept, begun.state(kept));
  second.offer(first.strategy());
  Limits limits = until(0.98 * first.bounds().exploitability());
  limits.iterations = 100'000;
  second.run(limits);
  CHECK(second.stopped_by() == StoppedBy::kTarget);
  check_encloses(second.bounds(), 5.0 / 81);
}

TEST_CASE("a tighter target takes no less work, with one die each") {
  double looser = 0;
  for (const double target : {1e-2, 1.5e-3, 3e-4, 1e-4, 8e-5, 1e-5}) {
    CfrSolver solver(Round(Rules::preset("liars-dice"), {1, 1}));
    solver.run(until(target));
    check_encloses(solver.bounds(), -7.0 / 258);
    CHECK(solver.progress().work >= 0.8 * looser);
    looser = std::max(looser, solver.progress().work);
  }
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
  CHECK(solver.stopped_by() == StoppedBy::kInterrupt);
  CHECK(certify(solver.strategy()).lower == Near{solver.bounds().lower, 1e-9});
}

TEST_CASE("CFR's bounds close on the reference values of house rules") {
  const auto check = [](const Round& round, double value) {
    const Solution solution = solve(round, until(2e-3));
    CHECK(solution.converged);
    check_encloses(solution.bounds, value);
    // A floor skips the joint run of a tiny round, so the tree must grow.
    CfrSolver grown(round, round.spots().moves(kStart).front().rung);
    grown.run(until(2e-3));
    check_encloses(grown.bounds(), value);
    CHECK(grown.stopped_by() == StoppedBy::kTarget);
  };
  check(Round({.faces = 3, .wild = std::nullopt, .order = Order::kStrict}, {2, 2}), 5.0 / 81);
  check(Round({.order = Order::kQuantity, .wild_claims = WildClaims::kCancel}, {1, 1}), -7.0 / 327);
  check(Round({.faces = 4, .wild = std::nullopt, .min_opening = 2}, {2, 1}), -1.0 / 4);
  check(Round({.wild = std::nullopt, .calza = true, .calza_players = 2}, {1, 1}), 0);
}

TEST_CASE("openings below the floor share a pass only if they leave the same game") {
  const auto passes = [](const Rules& rules) {
    CfrSolver solver(Round(rules, {2, 2}), 7);
    solver.run({.target = 0, .threads = 1, .iterations = 40});
    const Strategy strategy = solver.strategy();
    const Tree& tree = strategy.tree(Player::kResponder);
    const BestResponse best = best_response(strategy, Player::kOpener);
    CHECK(expected_value(best.strategy, strategy) == Near{solver.bounds().upper, 1e-9});
    CfrSolver resumed(strategy.round(), 7);
    CHECK_NOTHROW(resumed.restore(Player::kResponder, solver.state(Player::kResponder)));
    return std::ranges::count(tree.rung, kNoRung) - 1;
  };
  CHECK(passes({.calza = true, .calza_players = 2}) == 1);
  CHECK(passes({.wild_claims = WildClaims::kCancel}) == 2);
  CHECK(passes({.order = Order::kStrict}) == 6);
}

TEST_CASE("a solve gives the same strategy however its threads are timed, and whenever it pauses") {
  const Round round(Rules::preset("dudo", 4), {3, 2});
  const auto solved = [&](int threads, double pause_after) {
    CfrSolver solver(round);
    while (!solver.run(until(4e-3, threads), {}, pause_after)) {
    }
    CHECK(solver.stopped_by() == StoppedBy::kTarget);
    const Strategy strategy = solver.strategy();
    return std::tuple(strategy.tree(Player::kOpener).probability,
                      strategy.tree(Player::kResponder).probability, solver.progress().work);
  };
  const auto first = solved(2, 600);
  CHECK((solved(2, 600) == first));
  CHECK((solved(2, 0) == first));
  CHECK((solved(1, 600) == first));
  CHECK((solved(4, 1e-3) == first));
}

TEST_CASE("threads that share a large tree find the same bits as one") {
  const Round round(Rules{}, {5, 5});
  const auto solved = [&](int threads) {
    CfrSolver solver(round);
    solver.run({.target = 0, .time_limit = 600, .threads = threads, .iterations = 200});
    return std::pair(solver.state(Player::kResponder), solver.strategy());
  };
  const auto [state, strategy] = solved(1);
  constexpr std::size_t kWordsPerEntry = 6;
  REQUIRE(state.size() / kWordsPerEntry >
          2 * cfr::kTuning.shards.least * cfr::kTuning.shards.entries);
  CHECK((solved(5).first == state));
  const Bounds alone = certify(strategy);
  const Bounds shared = certify(strategy, {}, {}, 3);
  // It is 0.020 here, and still 0.085 after 120 iterations.
  CHECK(alone.exploitability() < 0.03);
  CHECK(shared.upper == alone.upper);
  CHECK(shared.lower == alone.lower);
}

TEST_CASE("a solve says which limit ended it") {
  const auto ended = [](int dice, const Limits& limits) {
    CfrSolver solver(Round(Rules{}, {dice, dice}));
    const double at_first = solver.bounds().exploitability();
    solver.run(limits);
    CHECK((limits.time_limit == 0 || solver.bounds().exploitability() < at_first));
    return std::pair(solver.stopped_by(), solver.progress());
  };
  for (const int dice : {1, 2}) {
    const auto [reason, progress] = ended(dice, {.target = 0, .time_limit = 600, .iterations = 50});
    CHECK(reason == StoppedBy::kIterations);
    CHECK(progress.iterations == 50);
  }
  const auto [reason, progress] = ended(2, {.target = 0, .time_limit = 600, .work = 1e5});
  CHECK(reason == StoppedBy::kIterations);
  CHECK(progress.work >= 1e5);
  CHECK(ended(2, {.time_limit = 0}).first == StoppedBy::kTime);
  CHECK(ended(2, {.target = 0, .time_limit = 600, .memory_limit = 200'000}).first ==
        StoppedBy::kMemory);
}

TEST_CASE("a round past the solver's limits is refused") {
  CHECK_THROWS_AS(solve(Round(Rules{}, {kMaxCfrDice + 1, 1})), TooLargeError);
}

}  // namespace dudo
