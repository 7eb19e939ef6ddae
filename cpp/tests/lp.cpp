#include "dudo/lp/payoff_table.hpp"
#include "dudo/lp/public_tree.hpp"
#include "dudo/lp/restricted_game.hpp"
#include "dudo/solve/grown_regrets.hpp"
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

TEST_CASE("the released regrets and growth reach an equilibrium together, and obey pins") {
  const Round round(Rules::preset("dudo", 4), {1, 1});
  const std::vector<Pin> bad_start{{.history = {}, .hand = 1, .mix = {{5, 0.75}, {7, 0.25}}},
                                   {.history = {2}, .hand = 0, .mix = {{Choice::kChallenge, 1}}}};
  for (const auto& pins : {std::vector<Pin>{}, bad_start}) {
    GrownGame game(round, pins);
    GrownRegrets regrets;
    for (int step = 0; step < 40; ++step) {
      const auto plans = regrets.iterate(game, 50);
      auto openers = plans[0];
      game.grow(Player::kOpener, plans[1], 1e-4);
      openers.resize(game.sequences(Player::kOpener).size());
      game.grow(Player::kResponder, openers, 1e-4);
    }
    const auto plans = regrets.iterate(game, 5000);
    const auto tree = [&](Player player) {
      const std::vector<double>& plan = plans[seat(player)];
      // The plans are sums of floats, so each mix is scaled to add up to no more than one.
      std::vector<double> claimed(std::max(game.rows(), game.columns()));
      std::size_t at = 0;
      for (const auto& sequence : game.sequences(player)) claimed[sequence.infoset] += plan[at++];
      std::vector<double> chances;
      for (const auto& sequence : game.sequences(player)) {
        const double reach = sequence.parent == GrownGame::kNone ? 1 : plan[sequence.parent];
        chances.push_back(plan[chances.size()] /
                          std::max({reach, claimed[sequence.infoset], 1e-30}));
        if (sequence.pin != GrownGame::kNone) {
          CHECK(chances.back() == Near{game.pinned_chance(sequence), 1e-3});
        }
      }
      return game.tree(player, chances).first;
    };
    const double lower = certify(round, Player::kOpener, tree(Player::kOpener), pins);
    const double upper = certify(round, Player::kResponder, tree(Player::kResponder), pins);
    CHECK(upper == Near{lower, 5e-3});
    CHECK((lower == Near{1.0 / 16, 5e-3}) == pins.empty());
  }
}

}  // namespace dudo
