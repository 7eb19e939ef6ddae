#include <array>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>

#include "calling.hpp"
#include "dudo/match/files.hpp"

namespace dudo::from_c {
namespace {

dudo_limits quick_limits() {
  dudo_limits limits;
  CHECK_OK(dudo_default_limits(&limits));
  limits.time_limit = INFINITY;
  limits.threads = 1;
  return limits;
}

CSolution c_solve(const dudo_game* game, const dudo_limits& limits = quick_limits()) {
  CSolution solution;
  CHECK_OK(dudo_solve(game, &limits, nullptr, nullptr, solution.place()));
  return solution;
}

std::vector<double> mix_at(const dudo_solution* round, const std::vector<int>& hand,
                           const std::vector<int>& claims) {
  CGame game;
  CHECK_OK(dudo_solution_game(round, game.place()));
  std::vector<double> row(describe(game).num_actions, -1);
  CHECK_OK(dudo_solution_probabilities(round, hand.data(), length(hand), claims.data(),
                                       length(claims), row.data(), length(row)));
  CHECK(std::reduce(row.begin(), row.end()) == Near{1, 1e-9});
  return row;
}

}  // namespace

TEST_CASE("C solves rounds under house rules to their known values") {
  const auto check_value = [](const CRules& rules, double value) {
    const dudo_solution_info info = describe(c_solve(c_round(rules, {1, 1})));
    CHECK(info.stopped_by == DUDO_STOPPED_BY_TARGET);
    CHECK(info.lower <= value);
    CHECK(info.upper >= value);
    CHECK(info.upper - info.lower <= 2e-3);
  };
  check_value(c_rules("dudo"), -7.0 / 258);
  check_value(c_rules("perudo", {{"min_opening", "2"}}), -2.0 / 3);
  check_value(c_rules("dudo", {{"order", "quantity"}, {"wild_claims", "cancel"}}), -7.0 / 327);
}

TEST_CASE("C reads an exact call in a strategy") {
  const CGame round = c_round(
      c_rules("dudo", {{"wild", "none"}, {"calza", "yes"}, {"calza_players", "2"}}), {1, 1});
  double called = 0;
  const CSolution solution = c_solve(round);
  for (int face = 1; face <= 6; ++face) {
    for (int opening = 0; opening < 6; ++opening) {
      called += mix_at(solution, {face}, {opening})[describe(round).calza];
    }
  }
  CHECK(called > 1);
}

TEST_CASE("a solve in C ends at its limit or at its watcher's word, with a solution") {
  const CRules rules = c_rules("dudo");
  dudo_limits limits = quick_limits();
  limits.target = 0;
  limits.iterations = 5;
  CHECK(describe(c_solve(c_round(rules, {2, 2}), limits)).stopped_by == DUDO_STOPPED_BY_ITERATIONS);

  limits.iterations = UINT64_MAX;
  const dudo_watcher keep = [](void* context, const dudo_progress* progress) {
    *static_cast<dudo_progress*>(context) = *progress;
    return 1;
  };
  for (const auto make : {c_round, c_match}) {
    dudo_progress last{};
    CSolution solution;
    CHECK_OK(dudo_solve(make(rules, {2, 2}), &limits, keep, &last, solution.place()));
    CHECK(describe(solution).stopped_by == DUDO_STOPPED_BY_INTERRUPT);
    CHECK(last.lower < last.upper);
    CHECK(describe(solution).lower < describe(solution).upper);
  }
}

TEST_CASE("C solves a match, saves it and its round, and loads them again") {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("dudo-" + std::to_string(std::random_device()()));
  std::filesystem::create_directory(folder);
  const std::u8string named = (folder / u8"cacho ñ 骰.dudo").u8string();
  const std::string path(named.begin(), named.end());

  const CSolution match = c_solve(c_match(c_rules("dudo", {{"faces", "3"}}), {2, 1}));
  CSolution round;
  CHECK_OK(dudo_solution_round(match, 2, 1, round.place()));
  for (const dudo_solution* solution : std::array<const dudo_solution*, 2>{match, round}) {
    CSolution loaded;
    CHECK_OK(dudo_solution_save(solution, path.c_str()));
    CHECK_OK(dudo_load(path.c_str(), loaded.place()));
    CHECK(describe(loaded).lower == Near{describe(solution).lower, 1e-4});
    CHECK(describe(loaded).stopped_by == DUDO_NONE);
    if (solution == round) CHECK(mix_at(loaded, {3, 1}, {}) == mix_at(round, {1, 3}, {}));
    CBot bot;
    CHECK((dudo_bot_new("equilibrium", nullptr, 0, path.c_str(), bot.place()) == DUDO_OK) ==
          (solution == match));
  }

  CSolution refused;
  std::ofstream(std::filesystem::path(named)) << "no solution";
  CHECK_FAILS(dudo_load(path.c_str(), refused.place()), DUDO_ERROR_FILE, "cacho ñ 骰.dudo");
  std::filesystem::remove_all(folder);
  CHECK_FAILS(dudo_load(path.c_str(), refused.place()), DUDO_ERROR_FILE, "cacho ñ 骰.dudo");
  CHECK_FAILS(dudo_solution_save(match, path.c_str()), DUDO_ERROR_FILE, "cacho ñ 骰.dudo");
}

TEST_CASE("the shipped match in C has its bounds, and both of its bots play its strategy") {
  const CRules rules = c_rules("dudo");
  CSolution match;
  CSolution round;
  CHECK_OK(dudo_presolved(rules, match.place()));
  CHECK(describe(match).lower == presolved().bounds().lower);
  CHECK_OK(dudo_solution_round(match, 2, 1, round.place()));
  const std::vector<double> expected = mix_at(round, {4}, {2});

  const CTable table = c_table(c_match(rules, {2, 1}));
  CHECK_OK(dudo_table_deal(table, std::array{2, 3, 4}.data(), 3));
  CHECK_OK(dudo_table_apply(table, 0, 2, nullptr));
  CBot own;
  CHECK_OK(dudo_solution_bot(match, own.place()));
  const CBot named = c_bot("equilibrium");
  for (const dudo_bot* bot : std::array<const dudo_bot*, 2>{own, named}) {
    std::vector<double> row(expected.size());
    CHECK_OK(dudo_bot_probabilities(bot, table, row.data(), length(row)));
    for (std::size_t id = 0; id < row.size(); ++id) CHECK(row[id] == Near{expected[id], 1e-9});
  }
}

}  // namespace dudo::from_c
