#include <array>
#include <cmath>

#include "calling.hpp"

namespace dudo::from_c {
namespace {

CGame small_round(const std::vector<int>& dice) {
  return c_round(c_rules("perudo", {{"faces", "2"}, {"calza", "yes"}, {"calza_players", "2"}}),
                 dice);
}

dudo_round_info sizes_of(const dudo_game* round) {
  dudo_round_info info;
  CHECK_OK(dudo_round_describe(round, &info));
  return info;
}

std::vector<double> values_of(const dudo_strategy* strategy, int players) {
  std::vector<double> values(players);
  CHECK_OK(dudo_strategy_values(strategy, values.data(), players));
  return values;
}

/// Each seat's payoff from here on if all play evenly. It checks the index at every turn.
std::vector<double> even_payoffs(const dudo_game* round, const dudo_table* table) {
  const dudo_game_info game = describe(round);
  const dudo_table_info now = describe(table);
  std::vector<double> payoffs(game.players);
  CHECK_OK(dudo_table_payoffs(table, payoffs.data(), game.players));
  if (now.over != 0) return payoffs;

  std::vector<int> hand(game.dice[now.player]);
  std::vector<int> claims(now.num_claims);
  std::int64_t index = 0;
  std::int64_t again = 0;
  dudo_infoset found;
  CHECK_OK(dudo_table_hand(table, now.player, hand.data(), length(hand)));
  CHECK_OK(dudo_table_claims(table, claims.data(), length(claims)));
  CHECK_OK(dudo_table_index(table, &index));
  CHECK_OK(
      dudo_round_index(round, hand.data(), length(hand), claims.data(), length(claims), &again));
  CHECK_OK(dudo_round_infoset(round, now.player, index, &found));
  REQUIRE((again == index && found.index == index && found.seat == now.player));
  REQUIRE(std::vector(found.hand, found.hand + found.dice) == hand);
  REQUIRE(std::vector(found.claims, found.claims + found.num_claims) == claims);

  std::vector<std::uint8_t> legal(game.num_actions);
  std::vector<std::uint8_t> by_round(game.num_actions);
  CHECK_OK(dudo_table_legal(table, legal.data(), length(legal)));
  CHECK_OK(dudo_round_legal(round, claims.data(), length(claims), by_round.data(), length(legal)));
  REQUIRE(legal == by_round);
  const auto count = static_cast<double>(std::ranges::count(legal, 1));
  for (int action = 0; action < game.num_actions; ++action) {
    if (legal[action] == 0) continue;
    CTable next;
    CHECK_OK(dudo_table_copy(table, next.place()));
    CHECK_OK(dudo_table_apply(next, now.player, action, nullptr));
    for (int seat = 0; const double payoff : even_payoffs(round, next))
      payoffs[seat++] += payoff / count;
  }
  return payoffs;
}

}  // namespace

TEST_CASE("in C, a table of a round, the index and a strategy's values agree") {
  for (const std::vector<int>& dice : {std::vector{2, 1}, std::vector{1, 1, 1}}) {
    const CGame round = small_round(dice);
    const std::vector<double> values = values_of(c_uniform(round), length(dice));
    std::vector<double> played(dice.size());
    for (int roll = 0; roll < 8; ++roll) {
      const CTable table = c_table(round);
      const std::array faces{1 + (roll % 2), 1 + (roll / 2 % 2), 1 + (roll / 4)};
      CHECK_OK(dudo_table_deal(table, faces.data(), 3));
      for (int seat = 0; const double payoff : even_payoffs(round, table))
        played[seat++] += payoff / 8;
    }
    for (int seat = 0; seat < length(dice); ++seat) CHECK(played[seat] == Near{values[seat]});
  }
}

TEST_CASE("a round in C lists its claims and hands") {
  const CGame round = c_round(c_rules("dudo"), {1, 2});
  const dudo_round_info info = sizes_of(round);
  CHECK((info.num_claims == 18 && info.num_hands[1] == 21 && info.num_infosets[0] == 6 << 17));
  std::array<int, 18> ladder{};
  CHECK_OK(dudo_round_claims(round, ladder.data(), 18));
  CHECK((ladder[0] == 1 && ladder[5] == 0 && ladder[17] == 12));  // 1x2, 1x1 and 3x1.
  std::array<int, 2> faces{};
  double chance = 0;
  CHECK_OK(dudo_round_hand(round, 1, 7, faces.data(), 2, &chance));
  CHECK((faces == std::array{2, 3} && chance == 2.0 / 36));
}

TEST_CASE("a table of a round in C stays as it was at the call") {
  const CGame round = small_round({1, 1, 1});
  const CTable table = c_table(round);
  CHECK_OK(dudo_table_apply(table, 0, 1, nullptr));
  CHECK_OK(dudo_table_apply(table, 1, describe(round).challenge, nullptr));
  const dudo_table_info info = describe(table);
  CHECK((info.over == 1 && info.player == DUDO_NONE && info.rounds_played == 1));
  CHECK((info.num_claims == 1 && info.dice[0] + info.dice[1] == 2));
  int action = 0;
  std::int64_t index = 0;
  CHECK_FAILS(dudo_table_apply(table, 1, 3, nullptr), DUDO_ERROR_ILLEGAL_MOVE, "round is over");
  CHECK_FAILS(dudo_bot_choose(c_bot("random"), table, &action), DUDO_ERROR_ILLEGAL_MOVE, "over");
  CHECK_FAILS(dudo_table_deal(table, std::array{1, 1, 1}.data(), 3), DUDO_ERROR_INPUT, "over");
  CHECK_FAILS(dudo_table_index(table, &index), DUDO_ERROR_INPUT, "over");
}

TEST_CASE("an environment in C plays one round of three") {
  const CGame round = small_round({2, 2, 2});
  const dudo_env_options options{
      .seed = 0, .num_envs = 1, .threads = 1, .seat = 0, .num_opponents = 0, .opponents = nullptr};
  CEnv env;
  dudo_batch batch;
  CHECK_OK(dudo_env_new(round, &options, env.place()));
  CHECK_OK(dudo_env_reset(env, nullptr, &batch));
  for (const std::int64_t action : {1, describe(round).challenge}) {
    CHECK_OK(dudo_env_step(env, &action, 1, &batch));
  }
  CHECK((batch.terminated[0] == 1 && batch.rewards[2] == 0.5));
}

TEST_CASE("a best response in C earns its value, and a solution's strategy is within its bounds") {
  for (const std::vector<int>& dice : {std::vector{2, 1}, std::vector{1, 1, 1}}) {
    const CStrategy uniform = c_uniform(small_round(dice));
    double gains = 0;
    for (int seat = 0; seat < length(dice); ++seat) {
      double value = 0;
      CStrategy response;
      CHECK_OK(dudo_best_response(uniform, seat, &value, response.place()));
      CHECK(values_of(response, length(dice))[seat] == Near{value});
      gains += value - values_of(uniform, length(dice))[seat];
    }
    double mean_gain = 0;
    CHECK_OK(dudo_exploitability(uniform, &mean_gain));
    CHECK(mean_gain == Near{gains / length(dice), 1e-8});
  }
  CSolution solved;
  CStrategy strategy;
  double gain = 1;
  CHECK_OK(dudo_solve(small_round({2, 1}), nullptr, nullptr, nullptr, solved.place()));
  CHECK_OK(dudo_solution_strategy(solved, strategy.place()));
  CHECK_OK(dudo_exploitability(strategy, &gain));
  CHECK(gain == Near{(describe(solved).upper - describe(solved).lower) / 2, 1e-8});
}

TEST_CASE("the sequence form in C gives a strategy's value, and takes its plans back") {
  for (const std::vector<int>& dice : {std::vector{2, 1}, std::vector{1, 1, 1}}) {
    const CGame round = small_round(dice);
    const CStrategy uniform = c_uniform(round);
    const int actions = describe(round).num_actions;
    CForm form;
    CHECK_OK(dudo_form_new(round, form.place()));
    std::vector<double> plans;
    std::vector<double> table;
    for (int seat = 0; seat < length(dice); ++seat) {
      dudo_matrix matrix;
      CHECK_OK(dudo_form_constraints(form, seat, &matrix));
      std::vector<double> plan(matrix.columns);
      CHECK_OK(dudo_strategy_plan(uniform, form, seat, plan.data(), length(plan)));
      plans.insert(plans.end(), plan.begin(), plan.end());

      // The entry of -1 in an information set's row is the sequence that leads to it.
      std::vector<std::int64_t> indices(matrix.rows);
      std::vector<double> reach(sizes_of(round).num_infosets[seat]);
      std::vector<std::int32_t> sequences(reach.size() * actions);
      CHECK_OK(dudo_form_indices(form, seat, indices.data(), length(indices)));
      CHECK_OK(dudo_form_sequences(form, seat, sequences.data(), length(sequences)));
      for (int at = 0; at < matrix.entries; ++at) {
        const std::int64_t index = indices[matrix.row[at]];
        if (matrix.value[at] < 0 && index != DUDO_NONE) reach[index] = plan[matrix.column[at]];
      }
      for (int at = 0; at < length(sequences); ++at) {
        table.push_back(sequences[at] == DUDO_NONE ? 0 : plan[sequences[at]] / reach[at / actions]);
      }
    }
    CStrategy from_plans;
    CStrategy from_table;
    CHECK_OK(dudo_strategy_from_plans(form, plans.data(), length(plans), from_plans.place()));
    CHECK_OK(dudo_strategy_from_array(round, table.data(), length(table), from_table.place()));
    const double value = values_of(uniform, length(dice))[0];
    CHECK(values_of(from_plans, length(dice))[0] == Near{value});
    CHECK(values_of(from_table, length(dice))[0] == Near{value});

    dudo_tree tree;
    CHECK_OK(dudo_form_tree(form, &tree));
    CHECK(tree.first_child[tree.num_nodes] == tree.num_nodes);
    CHECK(tree.action[tree.first_child[2] - 1] == describe(round).calza);
    dudo_matrix payoff;
    double scale = 0;
    if (length(dice) > 2) {
      CHECK_FAILS(dudo_form_payoff(form, &payoff, &scale), DUDO_ERROR_INPUT, "two players");
      continue;
    }
    CHECK_OK(dudo_form_payoff(form, &payoff, &scale));
    double sum = 0;
    for (int at = 0; at < payoff.entries; ++at) {
      sum += plans[payoff.row[at]] * payoff.value[at] * plans[payoff.rows + payoff.column[at]];
    }
    CHECK(sum / scale == Near{value});
  }
}

TEST_CASE("C refuses by name an array of the wrong length, and probabilities that do not add up") {
  const CGame round = c_round(c_rules("dudo", {{"faces", "2"}}), {1, 1});
  CStrategy unmade;
  std::vector<double> table(160);
  const auto from_table = [&](int size) {
    return dudo_strategy_from_array(round, table.data(), size, unmade.place());
  };
  CHECK_FAILS(from_table(159), DUDO_ERROR_INPUT, "probabilities needs 160 entries, not 159");
  CHECK_FAILS(from_table(161), DUDO_ERROR_INPUT, "not 161");
  table[0] = 0.5;
  CHECK_FAILS(from_table(160), DUDO_ERROR_INPUT,
              "hand 1 at the opening, the probabilities add up to 0.5");
  table[4] = 0.5;
  CHECK_FAILS(from_table(160), DUDO_ERROR_INPUT, "dudo is not legal");
  table[0] = NAN;
  CHECK_FAILS(from_table(160), DUDO_ERROR_INPUT, "nan");

  CForm form;
  CHECK_OK(dudo_form_new(round, form.place()));
  const std::vector<double> plans(62, 1);
  CHECK_FAILS(dudo_strategy_from_plans(form, plans.data(), 31, unmade.place()), DUDO_ERROR_INPUT,
              "plans needs 62 entries");
  CHECK_FAILS(dudo_strategy_from_plans(form, plans.data(), 62, unmade.place()), DUDO_ERROR_INPUT,
              "seat 0's plan is not a realization plan");
  CHECK_FAILS(dudo_strategy_plan(c_uniform(small_round({1, 1})), form, 0, table.data(), 160),
              DUDO_ERROR_INPUT, "different rules");
  const auto give_up = [](void*, const dudo_infoset*, const std::uint8_t*, double*) { return 7; };
  CHECK_FAILS(dudo_strategy_from_policy(round, give_up, nullptr, unmade.place()), DUDO_ERROR_BOT,
              "returned 7");
}

TEST_CASE("C refuses a match, or a round that is too large, where it cannot serve") {
  const CRules rules = c_rules("dudo");
  const CGame large = c_round(rules, {5, 5});
  const CGame match = c_match(rules, {1, 1});
  CForm form;
  CStrategy strategy;
  CSolution solution;
  std::int64_t index = 0;
  CHECK(sizes_of(large).num_infosets[0] == DUDO_NONE);
  CHECK(dudo_table_index(c_table(large), &index) == DUDO_ERROR_TOO_LARGE);
  CHECK(dudo_form_new(large, form.place()) == DUDO_ERROR_TOO_LARGE);
  CHECK(dudo_strategy_from_array(large, nullptr, 0, strategy.place()) == DUDO_ERROR_TOO_LARGE);
  CHECK(dudo_strategy_from_policy(large, play_evenly, nullptr, strategy.place()) ==
        DUDO_ERROR_TOO_LARGE);
  CHECK_FAILS(dudo_table_index(c_table(match), &index), DUDO_ERROR_INPUT, "a match");
  CHECK_FAILS(dudo_form_new(match, form.place()), DUDO_ERROR_INPUT, "a match");
  CHECK_FAILS(dudo_solve(c_round(rules, {1, 1, 1}), nullptr, nullptr, nullptr, solution.place()),
              DUDO_ERROR_INPUT, "two players");
}

}  // namespace dudo::from_c
