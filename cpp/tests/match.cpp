#include <filesystem>
#include <random>

#include "dudo/match/files.hpp"
#include "dudo/match/solver.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/play/simulate.hpp"
#include "dudo/strategy/packing.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

Match small_match() { return {Rules::preset("dudo", 3), {2, 2}}; }

const MatchSolution& small_solution() {
  static const MatchSolution solved = solve(small_match(), {.target = 2e-2, .threads = 1});
  return solved;
}

struct ScratchFile {
  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("dudo-test-" + std::to_string(std::random_device()()) + ".flat");
  ~ScratchFile() { std::filesystem::remove(path); }
};

}  // namespace

TEST_CASE("a match's states rise by total, and end with its first") {
  const std::vector<MatchState> states{{1, 1}, {1, 2}, {2, 1}, {1, 3}, {2, 2}, {3, 1}, {3, 2}};
  CHECK(match_states(Match(Rules{}, {3, 2})) == states);
  CHECK_THROWS_AS(match_states(Match(Rules{}, {1, 1, 1})), InputError);
  CHECK_THROWS_AS(match_states(Match({.calza = true, .calza_players = 2}, {1, 1})), InputError);
}

TEST_CASE("under shed, the winner of the last challenge wins with no dice") {
  const StateBounds later{{{1, 1}, {.lower = 0.25, .upper = 0.5}}};
  const Round round = round_between({.penalty = Penalty::kShed}, {2, 1}, later, 0);
  CHECK(round.payoffs() == Payoffs{{{-1}, {0.25}}});
}

TEST_CASE("a solved match proves what it states") {
  const MatchSolution& solution = small_solution();
  CHECK(solution.converged());
  CHECK(solution.stopped_by() == StoppedBy::kTarget);
  const MatchSolution proved = solution.verify(2);
  CHECK(proved.bounds().lower == solution.bounds().lower);
  CHECK(proved.bounds().upper == solution.bounds().upper);
  CHECK_THROWS_AS((void)solution.round({3, 1}), InputError);
  CHECK_THROWS_AS((void)solution.for_rules(Rules::preset("perudo", 3)), InputError);
}

TEST_CASE("an abandoned solve of a match keeps true bounds, and goes on") {
  for (const int threads : {1, 4}) {
    MatchSolver solver(small_match());
    const auto give_up = [&](std::uint64_t) {
      if (solver.progress().work > 0) throw std::runtime_error("enough");
    };
    CHECK_THROWS(solver.run({.target = 1e-9, .threads = threads}, give_up));
    const MatchSolution early = solver.solution();
    CHECK(early.stopped_by() == StoppedBy::kInterrupt);
    CHECK(early.verify().bounds().exploitability() <= early.bounds().exploitability());
    solver.run({.target = 5e-2, .threads = threads});
    CHECK(solver.solution().converged());
  }
}

TEST_CASE("a state's next task has the work of its last, if memory allows") {
  const SavedWork work(2, std::vector<std::uint32_t>(1000, 7));
  const auto handed_back = [&](std::uint64_t memory_limit) {
    MatchSolver solver(Match(Rules{}, {1, 1}));
    solver.begin({.target = 1e-9, .time_limit = 600, .memory_limit = memory_limit});
    const StateTask first = solver.next_tasks().at(0);
    CHECK(first.work.empty());
    solver.take({.strategy = first.start.value(),
                 .progress = {.work = 1e6, .bounds = {.lower = -1, .upper = 1}},
                 .stopped_by = StoppedBy::kIterations,
                 .work = work});
    return solver.next_tasks().at(0).work;
  };
  CHECK((handed_back(1'000'000) == work));
  CHECK(handed_back(10'000).empty());
}

TEST_CASE("a state that goes on from its work gets further than one that starts again") {
  StateTask task{.round = Round(Rules::preset("dudo", 4), {2, 2}),
                 .limits = {.target = 0, .time_limit = 600, .threads = 1, .work = 2e6}};
  const StateResult first = solve_state(task);
  task.work = first.work;
  CHECK(solve_state(task).progress.bounds.exploitability() <
        0.7 * first.progress.bounds.exploitability());
}

TEST_CASE("packing keeps probabilities of every width") {
  for (const auto& [chance, bits] : {std::pair{0.25, 16}, {0x1p-20, 24}, {0.1, 64}, {0.0, 64}}) {
    TreeBuilder builder;
    builder.enter(3);
    builder.add(300, chance);
    builder.leave();
    builder.enter(4);
    builder.add(7, 1);
    builder.leave();
    const Tree tree = builder.finish();
    CHECK(pack(tree).probability_bits == bits);
    const Tree again = unpack(pack(tree));
    CHECK(again.probability == tree.probability);
    CHECK(again.hand == tree.hand);
    CHECK(again.first_child == tree.first_child);
    CHECK(again.first_entry == tree.first_entry);
  }
}

TEST_CASE("a saved match loads, and a bot plays from its file") {
  const ScratchFile file;
  CHECK_THROWS_AS(load(file.path), FileError);
  save(small_solution(), file.path);
  CHECK(to_flat(load(file.path)) == to_flat(small_solution()));
  CHECK(load(file.path).verify().bounds().lower == small_solution().bounds().lower);
  CHECK_FALSE(load(file.path).stopped_by());
  CHECK(holds_match(file.path));
  CHECK_THROWS_AS(load_round(file.path), FileError);

  const auto bot = make_bot("equilibrium", {}, file.path);
  const auto random = make_bot("random");
  const std::array<const Bot*, 2> bots{bot.get(), random.get()};
  const Match relabelled(Rules::preset("bluff", 3), {2, 2});
  for (const Match& match : {small_match(), relabelled}) {
    CHECK(simulate(match, bots, {.matches = 400, .seed = 1, .threads = 2}).bots[0].wins() > 280);
  }
  CHECK_THROWS(simulate(Match(Rules{}, {2, 2}), bots, {.matches = 1}));
  CHECK_THROWS_AS(make_bot("basic", {}, file.path), InputError);

  const Solution round = small_solution().round({2, 1});
  save(round, file.path);
  CHECK(load_round(file.path).strategy.round().payoffs() == round.strategy.round().payoffs());
  CHECK(certify(load_round(file.path).strategy).upper == certify(round.strategy).upper);
}

TEST_CASE("a flat file with any byte changed, or of any other length, is refused") {
  const std::string whole = to_flat(small_solution().from_state({2, 1}));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 16;
    CHECK_THROWS_AS(from_flat(changed, "f"), FileError);
    CHECK_THROWS_AS(from_flat(whole.substr(0, at), "f"), FileError);
  }
  CHECK_THROWS_AS(from_flat(whole + std::string(8, '\0'), "f"), FileError);
  CHECK_THROWS_WITH(from_flat("PK\3\4", "f"), doctest::Contains("f is packed as a zip"));
}

TEST_CASE("the shipped solutions need no Python") {
  for (const char* name : {"bluff", "perudo-boxed"}) {
    const MatchSolution shipped = presolved(Rules::preset(name));
    CHECK(shipped.states().size() == 25);
    const Bounds proved = shipped.from_state({2, 2}).verify().bounds();
    CHECK(proved.lower == Near{shipped.states().at({2, 2}).lower, 1e-9});
    CHECK(proved.upper == Near{shipped.states().at({2, 2}).upper, 1e-9});
  }
  CHECK_THROWS_AS(presolved({.min_opening = 2}), InputError);

  const auto bot = make_bot("equilibrium");
  const auto basic = make_bot("basic");
  const std::array<const Bot*, 2> bots{bot.get(), basic.get()};
  CHECK(simulate(Match(Rules{}, {2, 2}), bots, {.matches = 2000, .seed = 1}).bots[0].wins() > 1050);
}

}  // namespace dudo
