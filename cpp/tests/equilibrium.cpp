#include "dudo/play/equilibrium.hpp"

#include "dudo/cfr/solver.hpp"
#include "dudo/evaluate/expected_value.hpp"
#include "dudo/match/states.hpp"
#include "dudo/play/as_strategy.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/play/simulate.hpp"
#include "dudo/strategy/blunders.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

Rules small_rules() { return Rules::preset("dudo", 4); }

/// Loose solutions for at most two dice each.
std::optional<Strategy> solved(std::array<int, 2> dice) {
  if (dice[0] > 2 || dice[1] > 2) return std::nullopt;
  return solve(Round(small_rules(), dice), {.target = 3e-2, .threads = 1}).strategy;
}

/// Runs the test that calls it once for each option that changes a round's moves.
Strategy solved_under_each_option(std::array<int, 2> dice) {
  Rules rules = small_rules();
  SUBCASE("none") {}
  SUBCASE("strict") { rules.order = Order::kStrict; }
  SUBCASE("cancelled wilds") { rules.wild_claims = WildClaims::kCancel; }
  SUBCASE("a least opening") { rules.min_opening = 2; }
  SUBCASE("calza") {
    rules.calza = true;
    rules.calza_players = 2;
  }
  return solve(Round(rules, dice), {.target = 3e-2, .threads = 1}).strategy;
}

}  // namespace

TEST_CASE("the equilibrium bot plays the strategy that was certified") {
  Strategy strategy = solved_under_each_option({2, 1});
  const EquilibriumBot bot([&](std::array<int, 2>) { return strategy; }, make_bot("random"));
  const Bounds certified = certify(strategy);
  const Bounds played = certify(strategy_from_bot(strategy.round(), bot));
  CHECK(played.lower == Near{certified.lower, 1e-9});
  CHECK(played.upper == Near{certified.upper, 1e-9});
}

TEST_CASE("threads share an equilibrium bot, at a table that it has no solution for at first") {
  const EquilibriumBot bot(solved, make_bot("belief"));
  const auto random = make_bot("random");
  const std::array<const Bot*, 3> bots{&bot, random.get(), random.get()};
  const Match match(small_rules(), {3, 3, 3});
  CHECK(simulate(match, bots, {.matches = 600, .seed = 1, .threads = 2}).bots[0].wins() > 400);
}

TEST_CASE("each loss leads to the next round's dice, with the winner to open") {
  const auto next = successors(Round(Rules{}, {3, 2}));
  REQUIRE(next[0].size() == 3);
  CHECK(next[0][1].dice == std::array{2, 1});
  CHECK_FALSE(next[0][1].same_opener);
  CHECK(next[1][0].dice == std::array{3, 1});
  CHECK(next[1][0].same_opener);
}

TEST_CASE("a responder who always challenges is mended with legal raises, and does better") {
  const Strategy hasty = solved_under_each_option({2, 2}).with_tree(Player::kResponder, Tree{});
  const Strategy mended = without_blunders(hasty);
  CHECK(expected_value(hasty, mended) < expected_value(hasty, hasty));
}

TEST_CASE("raising a proved claim costs nothing where every loss is the same") {
  const Strategy strategy = solved({2, 2}).value();
  const Strategy mended = without_blunders(strategy);
  CHECK(mended.tree(Player::kResponder).hand != strategy.tree(Player::kResponder).hand);
  CHECK(certify(mended).exploitability() <= certify(strategy).exploitability() + 1e-9);
}

}  // namespace dudo
