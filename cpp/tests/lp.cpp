#include "dudo/lp/payoff_table.hpp"
#include "dudo/lp/public_tree.hpp"
#include "dudo/lp/restricted_game.hpp"
#include "testing.hpp"

namespace dudo {

TEST_CASE("the endgame's sequence form has the known size") {
  const Round round(Rules{}, {1, 1});
  CHECK(PublicTree(round.spots()).parent.size() == 4096);
  CHECK(PayoffTable(round).payoffs().size() == 2 * 12 * 6 * 6);
  CHECK_THROWS_AS(PublicTree(Ladder(Rules{}, 10)), TooLargeError);
}

TEST_CASE("a restricted game gains the claims of a best response, up to the whole round") {
  const Round round(Rules::preset("dudo", 3), {1, 1});
  RestrictedGame game(round, {});
  REQUIRE(game.sequences(Player::kResponder).empty());
  // Each hand of the opener makes the one opening that the game starts with.
  const std::vector<double> plan(game.sequences(Player::kOpener).size(), 1.0);
  game.grow(Player::kResponder, plan, 1e-9);
  CHECK_FALSE(game.sequences(Player::kResponder).empty());
  const auto [tree, sequences] = game.tree(Player::kOpener, plan);
  CHECK_NOTHROW(tree.validate(round, Player::kOpener));

  game.allow_all();
  CHECK(game.sequences(Player::kOpener).size() == 3 * 32);
  CHECK(game.sequences(Player::kResponder).size() == 3 * 31);
}

}  // namespace dudo
