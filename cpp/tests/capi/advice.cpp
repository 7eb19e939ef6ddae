#include <array>
#include <cmath>

#include "calling.hpp"

namespace dudo::from_c {

using CCoach = Owned<dudo_coach, dudo_coach_free>;

TEST_CASE("C gets advice whose mix adds up, and that heeds a named opponent") {
  const CRules rules = c_rules("perudo");
  const CGame match = c_match(rules, {2, 2, 2});
  const CTable table = c_table(match);
  const CBot basic = c_bot("basic");
  CCoach coach;
  CHECK_OK(dudo_coach_new(rules, nullptr, coach.place()));
  std::vector<dudo_move_advice> moves(describe(match).num_actions);
  dudo_advice advice;
  CHECK_OK(dudo_advise(coach, table, 0, nullptr, 0, &advice, moves.data(), length(moves)));
  CHECK(advice.source == DUDO_ADVICE_MASTER);
  CHECK(std::isnan(advice.claim_probability));
  double win = 0;
  for (int move = 0; move < advice.num_moves; ++move) {
    win += moves[move].share * moves[move].win_probability;
  }
  CHECK(win == doctest::Approx(advice.win_probability));

  const std::array<dudo_opponent, 3> known{{{}, {.bot = basic, .perfect = 0}, {}}};
  dudo_advice aimed;
  CHECK_OK(dudo_advise(coach, table, 0, known.data(), 3, &aimed, moves.data(), length(moves)));
  CHECK(aimed.win_probability != advice.win_probability);

  CHECK_FAILS(dudo_advise(coach, table, 0, nullptr, 0, &advice, moves.data(), 1), DUDO_ERROR_INPUT,
              "needs room");
  CHECK_FAILS(dudo_advise(coach, table, 1, nullptr, 0, &advice, moves.data(), length(moves)),
              DUDO_ERROR_INPUT, "seat 0's turn");
  CHECK_FAILS(dudo_advise(coach, table, 0, known.data(), 2, &advice, moves.data(), length(moves)),
              DUDO_ERROR_INPUT, "each of the 3 seats");
  CHECK_FAILS(dudo_advise(nullptr, table, 0, nullptr, 0, &advice, moves.data(), length(moves)),
              DUDO_ERROR_INPUT, "NULL");
}

}  // namespace dudo::from_c
