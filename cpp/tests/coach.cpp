#include <numeric>

#include "dudo/coach/advice.hpp"
#include "dudo/equity/match_equity.hpp"
#include "dudo/game/table.hpp"
#include "dudo/match/solver.hpp"
#include "dudo/play/registry.hpp"
#include "testing.hpp"

namespace dudo {

TEST_CASE("any table is advised, and judging a move changes nothing else") {
  const auto bot = make_bot("basic");
  for (const Match& match : matches_with_house_rules()) {
    Table table(match, Random(1, 0));
    while (table.position().legal_actions().size() > 8) {
      table.apply(table.position().legal_actions()[3]);
    }
    if (table.position().players_left() == 2) continue;  // A search is slow under the sanitizers.
    const Coach coach(match.rules());
    const View view = table.view(table.player());
    AdviceOptions options{.opponents = std::vector<Opponent>(match.players())};
    options.opponents[table.position().next_seat(view.seat())].bot = bot;
    const Advice advice = coach.advise(view, options);
    double shares = 0;
    for (const MoveAdvice& move : advice.moves) shares += move.share;
    CHECK(shares == doctest::Approx(1));
    for (const Reading& reading : advice.readings) {
      CHECK(std::accumulate(reading.weights.begin(), reading.weights.end(), 0.0) ==
            doctest::Approx(1).epsilon(1e-4));
    }

    options.played = table.position().legal_actions().front();
    const Advice judged = coach.advise(view, options);
    CHECK(judged.win == advice.win);
    CHECK(judged.played->move == options.played);
  }
}

TEST_CASE("questions that do not fit the table are refused") {
  const Table table(Match(Rules{}, {2, 3, 2}), Random(1, 0));
  const Coach coach(Rules{});
  const View view = table.view(0);
  CHECK_THROWS_AS((void)coach.advise(view, {.played = Action::challenge()}), IllegalMoveError);
  CHECK_THROWS_AS((void)coach.advise(table.view(1)), InputError);
  CHECK_THROWS_AS((void)coach.advise({table.position(), 0, Hand()}), InputError);
  CHECK_THROWS_AS((void)coach.advise(view, {.opponents = {{}, {}}}), InputError);
  CHECK_THROWS_AS((void)coach.advise(view, {.opponents = {{}, {}, {.doubt = 0}}}), InputError);
  CHECK_THROWS_AS((void)Coach(Rules{.faces = 4}).advise(view), InputError);
  CHECK_THROWS_AS((void)MatchEquity().round(table.position()), InputError);
}

TEST_CASE("a searched round pays what a solved one does") {
  Rules rules{.faces = 2};
  SUBCASE("plain") {}
  SUBCASE("shedding") { rules.penalty = Penalty::kShed; }
  SUBCASE("another opener") { rules.next_opener = NextOpener::kAfterLoser; }
  SUBCASE("calza") {
    rules.calza = true;
    rules.calza_players = 2;
    rules.calza_prize = CalzaPrize::kOthers;
  }
  const Match match(rules, {2, 2});
  const MatchSolution solution = solve(match);
  MatchEquity equity;
  equity.solved = solution.states();
  for (const auto& [state, bounds] : solution.states()) {
    const Round found = equity.round(Position(match, state, 0));
    const Round solved = solution.round(state).strategy.round();
    for (const int player : {0, 1}) {
      CHECK(found.payoffs()[player].back() == doctest::Approx(solved.payoffs()[player].back()));
      if (!found.has_calza()) continue;
      CHECK(found.calza_payoffs()[player][1] == doctest::Approx(solved.calza_payoffs()[player][1]));
    }
  }
}

}  // namespace dudo
