#include <array>
#include <numeric>

#include "dudo/coach/play_out.hpp"
#include "dudo/game/table.hpp"
#include "dudo/play/registry.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

std::vector<Reading> readings_of(const Table& table, const Bot& bot) {
  std::vector<Reading> readings(table.match().players());
  for (Seat seat = 0; seat < table.match().players(); ++seat) {
    readings[seat] = read_claims(table.match(), table.position(), seat, bot, 0.1);
  }
  return readings;
}

}  // namespace

TEST_CASE("any table is read and played out, and its chances add up") {
  const auto bot = make_bot("basic");
  const MatchEquity equity;
  for (const Match& match : matches_with_house_rules()) {
    Table table(match, Random(1, 0));
    table.apply(table.position().legal_actions().front());
    const Position& position = table.position();
    const View view = table.view(table.player());
    const std::vector readings = readings_of(table, *bot);
    const std::vector odds = count_odds(view, readings);
    CHECK(std::accumulate(odds.begin(), odds.end(), 0.0) == doctest::Approx(1));

    double everyone = 0;
    for (Seat seat = 0; seat < match.players(); ++seat) everyone += equity.before(position, seat);
    CHECK(everyone == doctest::Approx(1));

    const std::array<std::optional<Action>, 3> actions{
        Action::challenge(), position.legal_actions().front(), std::nullopt};
    const auto values = play_out(view, readings, *bot, equity, actions, 8, 1);
    CHECK(values[0].front() == values[0].back());
    CHECK(play_out(view, readings, *bot, equity, std::span(actions).subspan(1, 1), 8, 1)[0] ==
          values[1]);
  }
}

TEST_CASE("readings and actions that do not fit the table are refused") {
  const auto bot = make_bot("basic");
  const Table table(Match(Rules{}, {2, 3, 2}), Random(1, 0));
  const View view = table.view(0);
  std::vector readings = readings_of(table, *bot);
  const std::array<std::optional<Action>, 1> challenge{Action::challenge()};
  CHECK_THROWS_AS(play_out(view, readings, *bot, MatchEquity(), challenge, 8, 1), IllegalMoveError);
  CHECK_THROWS_AS(guess_deals(view, readings, 0, 1), InputError);
  CHECK_THROWS_AS(read_claims(table.match(), table.position(), 0, *bot, 0), InputError);
  CHECK_THROWS_AS((void)MatchEquity().round(table.position()), InputError);
  std::swap(readings[0], readings[1]);
  CHECK_THROWS_AS(guess_deals(view, readings, 8, 1), InputError);
}

}  // namespace dudo
