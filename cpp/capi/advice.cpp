#include "dudo/coach/advice.hpp"

#include <algorithm>
#include <limits>

#include "dudo/match/files.hpp"
#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

struct dudo_coach {  // NOLINT(readability-identifier-naming)
  static constexpr const char* kKind = "coach";
  Tag<dudo_coach> tag = {};
  Coach coach;
};

namespace {

int source_code(AdviceSource source) {
  if (source == AdviceSource::kEquilibrium) return DUDO_ADVICE_EQUILIBRIUM;
  return source == AdviceSource::kSearch ? DUDO_ADVICE_SEARCH : DUDO_ADVICE_MASTER;
}

Coach coach_for(const Rules& rules, const dudo_solution* solution) {
  if (solution != nullptr) return Coach(checked(solution).match().for_rules(rules));
  return shipped_file(rules) ? Coach(presolved(rules)) : Coach(rules);
}

}  // namespace

dudo_status dudo_coach_new(const dudo_rules* rules, const dudo_solution* match,
                           dudo_coach** coach) {
  return hand_over(coach, [&] {
    checked(rules).rules.validate();
    find_shipped_data();
    return dudo_coach{.coach = coach_for(rules->rules, match)};
  });
}

void dudo_coach_free(dudo_coach* coach) { destroy(coach); }

dudo_status dudo_advise(const dudo_coach* coach, const dudo_table* table, int seat,
                        const dudo_opponent* opponents, int num_opponents, dudo_advice* advice,
                        dudo_move_advice* moves, int size) {
  return guarded([&] {
    checked(table).play.check_in_play();
    const Table& state = table->play.table();
    dudo_advice& summary = required(advice, "advice");
    if (table->game.lone_round)
      throw InputError("advice is for a table of a match, not of one round");
    in_range("seat", seat, 0, state.match().players() - 1);
    AdviceOptions options;
    for (const dudo_opponent& given : input("opponents", opponents, num_opponents, kMaxPlayers)) {
      options.opponents.push_back({.perfect = given.perfect != 0,
                                   .bot = given.bot == nullptr ? nullptr : checked(given.bot).bot});
    }
    const Advice found = checked(coach).coach.advise(state.view(seat), options);
    const auto count = static_cast<int>(found.moves.size());
    std::ranges::transform(
        found.moves, output("moves", moves, size, count).begin(), [&](const MoveAdvice& each) {
          return dudo_move_advice{.share = each.share,
                                  .odds = each.odds,
                                  .win_probability = each.win,
                                  .expert_win_probability = each.expert_win,
                                  .loss_probability = each.loss,
                                  .given_up = each.given_up,
                                  .action = each.move ? table->game.id(*each.move) : DUDO_NONE};
        });
    constexpr double kNoFigure = std::numeric_limits<double>::quiet_NaN();
    const bool certified = found.source == AdviceSource::kEquilibrium;
    summary = {.win_probability = found.win,
               .claim_probability = found.claim_odds.value_or(kNoFigure),
               .exploitability = certified ? found.exploitability : kNoFigure,
               .source = source_code(found.source),
               .num_moves = count};
  });
}
