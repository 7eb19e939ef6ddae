#include <algorithm>
#include <array>

#include "dudo/game/table.hpp"
#include "dudo/match/files.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/play/simulate.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

class AlwaysChallenges final : public Bot {
 public:
  [[nodiscard]] std::string name() const override { return "hasty"; }
  void probabilities(const View& /*view*/, ActionMix& mix) const override {
    mix.push_back({.action = Action::challenge(), .probability = 1});
  }
};

}  // namespace

TEST_CASE("every built-in bot plays what it states, at any table") {
  for (const BotType& type : bot_types()) {
    CAPTURE(type.name);
    const auto bot = make_bot(type.name);
    for (const Match& match : matches_with_house_rules()) {
      if (type.name == "equilibrium" && !shipped_file(match.rules())) continue;
      Random random(1, 0);
      Table table(match, Random(2, 0));
      ActionMix scratch;
      for (int move = 0; move < 150 && !table.over(); ++move) {
        const View view = table.view(table.player());
        const ActionMix stated = checked_probabilities(*bot, view);
        const Action action = bot->act(view, random, scratch);
        REQUIRE(std::ranges::count(stated, action, &WeightedAction::action) == 1);
        // Some moves are random, so that the bot also meets claims that it would never make.
        const std::vector<Action> legal = table.position().legal_actions();
        table.apply(random.below(4) == 0 ? legal[random.below(legal.size())] : action);
      }
    }
  }
}

TEST_CASE("every built-in bot answers for many hands as it does for each") {
  for (const BotType& type : bot_types()) {
    CAPTURE(type.name);
    const auto bot = make_bot(type.name);
    Table table(Match(Rules::preset("perudo"), {2, 2, 1}), Random(1, 0));
    Random random(2, 0);
    for (ActionMix scratch; !table.over();) {
      const Position& position = table.position();
      const Hands all(position.rules(), position.dice(table.player()));
      std::vector<Hand> hands;
      for (int at = all.size() - 1; at >= 0; at -= 2)
        hands.emplace_back(position.rules(), all.hand(at));
      std::vector<ActionMix> mixes(hands.size());
      bot->probabilities_by_hand(position, table.past(), hands, mixes);
      for (std::size_t row = 0; row < hands.size(); ++row) {
        const View view(position, table.player(), hands[row], table.past());
        const auto is_same = [](WeightedAction left, WeightedAction right) {
          return left.action == right.action && left.probability == Near{right.probability, 1e-6};
        };
        REQUIRE(std::ranges::equal(checked_mix(position, mixes[row]),
                                   checked_probabilities(*bot, view), is_same));
      }
      table.apply(bot->act(table.view(table.player()), random, scratch));
    }
  }
}

TEST_CASE("a simulation is the same for any threads and instruction set") {
  const Match match(Rules::preset("perudo"), {3, 3});
  const auto belief = make_bot("belief");
  const auto random = make_bot("random");
  const std::array<const Bot*, 2> bots{belief.get(), random.get()};
  const SimulationTotals alone = simulate(match, bots, {.matches = 600, .seed = 1});
  CHECK(alone.bots[0].wins() + alone.bots[1].wins() == 600);
  CHECK(alone.bots[0].wins() > 540);
  for_each_instruction_set([&] {
    const SimulationTotals shared =
        simulate(match, bots, {.matches = 600, .seed = 1, .threads = 3});
    CHECK(shared.decisions == alone.decisions);
    CHECK(shared.bots[0].places == alone.bots[0].places);
  });
}

TEST_CASE("an illegal move stops a simulation, and a bad bot is never made") {
  const AlwaysChallenges hasty;
  const std::array<const Bot*, 2> bots{&hasty, &hasty};
  CHECK_THROWS_AS(simulate(Match(Rules{}, {1, 1}), bots, {}), BotError);
  CHECK_THROWS_AS(make_bot("nobody"), InputError);
  CHECK_THROWS_AS(make_bot("basic", {{"nonsense", 1}}), InputError);
}

}  // namespace dudo
