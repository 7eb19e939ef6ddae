#include "dudo/strategy/strategy.hpp"

#include <algorithm>

#include "dudo/evaluate/action_values.hpp"
#include "dudo/evaluate/best_response.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

/// An opener that makes one claim with every hand, and challenges any raise.
Tree always_opening(const Round& round, Claim opening, double probability = 1) {
  TreeBuilder builder;
  builder.enter(round.ladder().rung(opening));
  for (int hand = 0; hand < round.hands(Player::kOpener).size(); ++hand) {
    builder.add(hand, probability);
  }
  builder.leave();
  return builder.finish();
}

}  // namespace

TEST_CASE("a strategy challenges off its tree") {
  const Round round(Rules{}, {1, 1});
  const Strategy strategy(round, always_opening(round, claim(1, 4)), Tree{});
  std::vector<Choice> mix;
  strategy.choices(0, {}, mix);
  REQUIRE(mix.size() == 1);
  CHECK(round.ladder().claim(mix[0].rung) == claim(1, 4));
  strategy.choices(0, std::vector<Rung>{0, 5}, mix);
  REQUIRE(mix.size() == 1);
  CHECK(mix[0].rung == Choice::kChallenge);
}

TEST_CASE("a tree that is no whole strategy is refused") {
  const Round round(Rules{}, {1, 1});
  CHECK_THROWS_AS(Strategy(round, Tree{}, Tree{}), InputError);
  CHECK_THROWS_AS(Strategy(round, always_opening(round, claim(1, 4), 0.5), Tree{}), InputError);
  Tree damaged = always_opening(round, claim(1, 4));
  SUBCASE("hand") { damaged.hand.back() = 6; }
  SUBCASE("hands out of order") { std::swap(damaged.hand[2], damaged.hand[3]); }
  SUBCASE("a hand twice") {
    damaged.hand.push_back(5);
    damaged.probability.push_back(0);
    ++damaged.first_entry.back();
  }
  SUBCASE("rung") { damaged.rung.back() = 12; }
  SUBCASE("children") { damaged.first_child.back() = 1000; }
  SUBCASE("entries") { damaged.first_entry.back() = 1000; }
  CHECK_THROWS_AS(Strategy(round, damaged, Tree{}), InputError);
}

TEST_CASE("the uniform strategy is as exploitable as OpenSpiel finds it") {
  const Strategy uniform = Strategy::uniform(Round(Rules::preset("liars-dice"), {1, 1}));
  for_each_instruction_set(
      [&] { CHECK(certify(uniform).exploitability() == Near{0.78074432319224, 1e-9}); });
}

TEST_CASE("against a responder who always challenges, the opener claims what its hand proves") {
  for (const int dice : {1, 5, kMaxDice}) {
    const Round round(Rules{}, {dice, dice});
    const Strategy strategy(round, always_opening(round, claim(1, 4)), Tree{});
    for_each_instruction_set(
        [&] { CHECK(best_response(strategy, Player::kOpener).value == Near{1}); });
  }
}

TEST_CASE("each hand's best opening adds up to the best response") {
  const Strategy uniform = Strategy::uniform(Round(Rules::preset("perudo", 3), {2, 1}));
  const Hands& hands = uniform.round().hands(Player::kOpener);
  const std::vector<double> values = action_values(uniform.round(), uniform, {});
  const int actions = uniform.round().num_actions();
  double total = 0;
  for (int hand = 0; hand < hands.size(); ++hand) {
    double best = -1;
    for (int id = 0; id < actions; ++id) best = std::fmax(best, values[(hand * actions) + id]);
    total += hands.probabilities()[hand] * best;
  }
  CHECK(total == Near{best_response_value(uniform, Player::kOpener)});
}

TEST_CASE("a uniform strategy too large to write out is refused") {
  const Strategy uniform = Strategy::uniform(Round(Rules{}, {5, 5}));
  CHECK_THROWS_AS((void)uniform.explicit_tree(Player::kOpener), TooLargeError);
}

}  // namespace dudo
