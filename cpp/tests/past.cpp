#include "dudo/game/past.hpp"

#include <array>
#include <atomic>
#include <thread>

#include "dudo/game/table.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/play/simulate.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

/// Plays at random, and counts the rounds that it has had to read.
class Historian final : public Bot {
 public:
  explicit Historian(bool declared) : declared_(declared) {}

  [[nodiscard]] std::string name() const override { return "historian"; }
  [[nodiscard]] bool reads_past() const override { return declared_; }
  void probabilities(const View& view, ActionMix& mix) const override {
    if (rounds_in(view.past()) != view.past().size()) throw InputError("a wrong summary");
    random_->probabilities(view, mix);
  }

  [[nodiscard]] int rounds_in(const Past& past) const {
    return rounds_.of(past, [&](int before, const FinishedRound& /*round*/) {
      ++steps;
      return before + 1;
    });
  }

  mutable std::atomic<std::uint64_t> steps = 0;

 private:
  bool declared_;
  PastSummary<int> rounds_;
  std::shared_ptr<const Bot> random_ = make_bot("random");
};

Table played_out(const Match& match) {
  Table table(match, Random(1, 0));
  for (Random random(2, 0); !table.over();) {
    const std::vector<Action> legal = table.position().legal_actions();
    table.apply(random.below(3) == 0 ? legal.back() : legal.front());
  }
  return table;
}

}  // namespace

TEST_CASE("a table's past plays its match again") {
  for (const Match& match : matches_with_house_rules()) {
    const Past past = played_out(match).past();
    Table again(match, Random(1, 0));
    for (const FinishedRound* round : past.rounds()) {
      const Position start = again.position();
      round->for_each_move([&](const Position& before, Seat seat, Action action) {
        REQUIRE(before.legal_actions() == again.position().legal_actions());
        REQUIRE(round->hand(seat) == again.hand(seat));
        again.apply(action, seat);
      });
      for (Seat seat = 0; seat < match.players(); ++seat) {
        REQUIRE(start.dice(seat) + round->dice_change[seat] == again.position().dice(seat));
      }
    }
    CHECK(again.over());
  }
}

TEST_CASE("a summary reads each round once, for all turns and seats") {
  const Historian bot(true);
  const std::array<const Bot*, 3> bots{&bot, &bot, &bot};
  const SimulationTotals totals =
      simulate(Match(Rules::preset("perudo"), {2, 2, 2}), bots, {.matches = 900, .threads = 2});
  CHECK(bot.steps == totals.rounds - 900);  // Nobody moves after a match's last round.
}

TEST_CASE("threads share a past, and summaries do not share their values") {
  const Past past = played_out(Match(Rules::preset("perudo"), {5, 5, 5})).past();
  const Historian bot(true);
  int theirs = 0;
  std::thread other([&] { theirs = bot.rounds_in(past); });
  const int own = bot.rounds_in(past);
  other.join();
  CHECK(std::array{own, theirs} == std::array{past.size(), past.size()});
  CHECK(PastSummary<int>(7).of(past, [](int before, const FinishedRound&) { return before; }) == 7);
}

TEST_CASE("a bot that reads the past without saying so is stopped, not shown an empty one") {
  const Historian bot(false);
  const std::array<const Bot*, 2> bots{&bot, &bot};
  CHECK_THROWS_WITH_AS(simulate(Match(Rules{}, {2, 2}), bots, {}), doctest::Contains("reads_past"),
                       BotError);
}

}  // namespace dudo
