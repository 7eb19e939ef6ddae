#include <algorithm>
#include <array>
#include <climits>
#include <thread>
#include <tuple>

#include "calling.hpp"

namespace dudo::from_c {
namespace {

/// Calls `function` with each of its good arguments spoilt in turn, but for the `optional` ones: a
/// pointer becomes NULL, and a number negative.
template <class... Parameters>
void spoil_each(dudo_status (*function)(Parameters...),
                const std::tuple<std::type_identity_t<Parameters>...>& good,
                const std::vector<std::size_t>& optional = {}) {
  const auto spoil = [&]<std::size_t kAt>() {
    if (std::ranges::count(optional, kAt) != 0) return;
    auto arguments = good;
    auto& argument = std::get<kAt>(arguments);
    CAPTURE(kAt);
    if constexpr (std::is_pointer_v<std::remove_reference_t<decltype(argument)>>) {
      argument = nullptr;
      CHECK_FAILS(std::apply(function, arguments), DUDO_ERROR_INPUT, "is NULL");
    } else if constexpr (std::is_same_v<decltype(argument), int&>) {
      for (const int number : {INT_MIN, -2, -255}) {
        argument = number;
        CHECK_FAILS(std::apply(function, arguments), DUDO_ERROR_INPUT, std::to_string(number));
      }
    }
  };
  [&]<std::size_t... kAt>(std::index_sequence<kAt...>) {
    (spoil.template operator()<kAt>(), ...);
  }(std::index_sequence_for<Parameters...>{});
}

}  // namespace

TEST_CASE("every function of C refuses a NULL or a negative argument") {
  const CRules rules = c_rules("dudo");
  const CGame match = c_match(rules, {1, 1});
  const CGame round = c_round(rules, {1, 1});
  const CTable table = c_table(match);
  CHECK_OK(dudo_table_apply(table, 0, 1, nullptr));
  const CBot bot = c_bot("random");
  CSolution solved_match;
  CSolution solved_round;
  CHECK_OK(dudo_solve(match, nullptr, nullptr, nullptr, solved_match.place()));
  CHECK_OK(dudo_solution_round(solved_match, 1, 1, solved_round.place()));
  const dudo_env_options options{
      .seed = 0, .num_envs = 1, .threads = 1, .seat = 0, .num_opponents = 0, .opponents = nullptr};
  CEnv env;
  dudo_batch batch;
  CHECK_OK(dudo_env_new(match, &options, env.place()));
  CHECK_OK(dudo_env_reset(env, nullptr, &batch));

  // A refusal makes nothing, so these stay empty.
  dudo_rules* no_rules = nullptr;
  dudo_game* no_game = nullptr;
  dudo_table* no_table = nullptr;
  dudo_solution* no_solution = nullptr;
  dudo_bot* no_bot = nullptr;
  dudo_env* no_env = nullptr;
  const int ones[] = {1, 1};
  const std::int64_t action = 1;
  const dudo_setting setting{"tolerance", 1};
  int numbers[30];
  char text[30];
  std::uint8_t bytes[30];
  double row[30];
  dudo_game_info game_info;
  dudo_table_info table_info;
  dudo_solution_info solution_info;
  dudo_limits limits;

  spoil_each(dudo_add_data_folder, {"."});
  spoil_each(dudo_rules_new, {"dudo", 6, &no_rules});
  spoil_each(dudo_rules_set, {rules, "faces", "6"});
  spoil_each(dudo_rules_get, {rules, "faces", text, 30});
  spoil_each(dudo_match_new, {rules, ones, 2, &no_game});
  spoil_each(dudo_round_new, {rules, ones, 2, &no_game});
  spoil_each(dudo_game_describe, {match, &game_info});
  spoil_each(dudo_game_rules, {match, &no_rules});
  spoil_each(dudo_game_claim, {match, 1, 1, numbers});
  spoil_each(dudo_game_action_name, {match, 1, text, 30});
  spoil_each(dudo_table_new, {match, 1, &no_table});
  spoil_each(dudo_table_copy, {table, &no_table});
  spoil_each(dudo_table_describe, {table, &table_info});
  spoil_each(dudo_table_hand, {table, 0, numbers, 30});
  spoil_each(dudo_table_claims, {table, numbers, 30});
  const CTable finished = c_table(match);
  CHECK_OK(dudo_table_apply(finished, 0, 1, nullptr));
  CHECK_OK(dudo_table_apply(finished, 1, describe(match).challenge, nullptr));
  dudo_round_result result;
  spoil_each(dudo_table_past, {finished, 0, &result});
  spoil_each(dudo_table_past_hand, {finished, 0, 0, numbers, 30});
  spoil_each(dudo_table_past_claims, {finished, 0, numbers, 30});
  spoil_each(dudo_table_legal, {table, bytes, 30});
  spoil_each(dudo_table_observe, {table, 0, bytes, 30});
  spoil_each(dudo_table_deal, {table, ones, 2});
  spoil_each(dudo_table_apply, {table, 1, 2, nullptr}, {3});
  spoil_each(dudo_default_limits, {&limits});
  spoil_each(dudo_solve, {round, nullptr, nullptr, nullptr, &no_solution}, {1, 2, 3});
  spoil_each(dudo_load, {"a.dudo", &no_solution});
  spoil_each(dudo_presolved, {rules, &no_solution});
  spoil_each(dudo_solution_round, {solved_match, 1, 1, &no_solution});
  spoil_each(dudo_solution_describe, {solved_match, &solution_info});
  spoil_each(dudo_solution_game, {solved_match, &no_game});
  spoil_each(dudo_solution_save, {solved_match, "a.dudo"});
  spoil_each(dudo_solution_probabilities, {solved_round, ones, 1, ones, 1, row, 30});
  spoil_each(dudo_solution_bot, {solved_match, &no_bot});
  spoil_each(dudo_bot_new, {"basic", &setting, 1, nullptr, &no_bot}, {3});
  spoil_each(dudo_bot_probabilities, {bot, table, row, 30});
  spoil_each(dudo_bot_choose, {bot, table, numbers});
  const CTable in_round = c_table(round);
  const CStrategy strategy = c_uniform(round);
  CForm form;
  CHECK_OK(dudo_form_new(round, form.place()));
  dudo_strategy* no_strategy = nullptr;
  dudo_form* no_form = nullptr;
  dudo_round_info round_info;
  dudo_infoset infoset;
  dudo_tree tree;
  dudo_matrix matrix;
  constexpr int kRoom = 2 * 12'288 * 13;
  std::vector<double> reals(kRoom);
  std::vector<std::int64_t> indices(kRoom);
  std::vector<std::int32_t> sequences(kRoom);
  spoil_each(dudo_round_describe, {round, &round_info});
  spoil_each(dudo_round_claims, {round, numbers, 30});
  spoil_each(dudo_round_legal, {round, ones, 1, bytes, 30});
  spoil_each(dudo_round_hand, {round, 0, 0, numbers, 30, row});
  spoil_each(dudo_round_index, {round, ones, 1, ones, 1, indices.data()});
  spoil_each(dudo_round_infoset, {round, 0, 0, &infoset});
  spoil_each(dudo_table_resample, {table, 0, 1, &no_table});
  spoil_each(dudo_table_index, {in_round, indices.data()});
  spoil_each(dudo_table_payoffs, {table, row, 30});
  spoil_each(dudo_strategy_from_array, {round, reals.data(), kRoom, &no_strategy});
  spoil_each(dudo_strategy_from_policy, {round, play_evenly, nullptr, &no_strategy}, {2});
  spoil_each(dudo_solution_strategy, {solved_round, &no_strategy});
  spoil_each(dudo_strategy_probabilities, {strategy, ones, 1, ones, 1, row, 30});
  spoil_each(dudo_strategy_values, {strategy, row, 30});
  spoil_each(dudo_best_response, {strategy, 0, row, &no_strategy}, {3});
  spoil_each(dudo_exploitability, {strategy, row});
  spoil_each(dudo_form_new, {round, &no_form});
  spoil_each(dudo_form_tree, {form, &tree});
  spoil_each(dudo_form_payoff, {form, &matrix, row});
  spoil_each(dudo_form_constraints, {form, 0, &matrix});
  spoil_each(dudo_form_indices, {form, 0, indices.data(), kRoom});
  spoil_each(dudo_form_sequences, {form, 0, sequences.data(), kRoom});
  spoil_each(dudo_strategy_from_plans, {form, reals.data(), 49'142, &no_strategy});
  spoil_each(dudo_strategy_plan, {strategy, form, 0, reals.data(), kRoom});
  spoil_each(dudo_env_new, {match, &options, &no_env});
  spoil_each(dudo_env_reset, {env, nullptr, &batch}, {1});
  spoil_each(dudo_env_step, {env, &action, 1, &batch});
  CHECK(describe(table).num_claims == 1);
}

TEST_CASE("C refuses values that are too large, or that would wrap around") {
  const CRules rules = c_rules("dudo");
  const CGame match = c_match(rules, {1, 1});
  const CTable table = c_table(match);
  CGame game;
  CRules unmade;
  std::array<char, 4> text{};
  CHECK_FAILS(dudo_rules_new("bluff", 262, unmade.place()), DUDO_ERROR_INPUT, "262");
  CHECK_FAILS(dudo_rules_new("poker", 6, unmade.place()), DUDO_ERROR_INPUT, "perudo");
  CHECK_FAILS(dudo_rules_set(rules, "colour", "red"), DUDO_ERROR_INPUT, "min_opening");
  CHECK_FAILS(dudo_rules_set(rules, "wild", "257"), DUDO_ERROR_INPUT, "257");
  CHECK_FAILS(dudo_rules_set(rules, "faces", "4294967302"), DUDO_ERROR_INPUT, "4294967302");
  CHECK_FAILS(dudo_rules_get(rules, "order", text.data(), 4), DUDO_ERROR_INPUT, "room for 5");
  for (const int dice : {0, 11, 257, INT_MAX, INT_MIN}) {
    const std::array seats{1, dice};
    CHECK(dudo_match_new(rules, seats.data(), 2, game.place()) == DUDO_ERROR_INPUT);
    CHECK(dudo_round_new(rules, seats.data(), 2, game.place()) == DUDO_ERROR_INPUT);
    CHECK(dudo_table_deal(table, seats.data(), 2) == DUDO_ERROR_INPUT);
  }
  CHECK(dudo_match_new(rules, std::array{1, 1}.data(), INT_MAX, game.place()) == DUDO_ERROR_INPUT);
  CHECK(dudo_table_apply(table, 2, 0, nullptr) == DUDO_ERROR_INPUT);
  CHECK(dudo_table_apply(table, 0, 13, nullptr) == DUDO_ERROR_INPUT);
  CHECK(dudo_table_apply(table, 0, 12, nullptr) == DUDO_ERROR_ILLEGAL_MOVE);

  const CRules clashing = c_rules("dudo", {{"wild", "6"}, {"faces", "3"}});
  CSolution solution;
  CHECK(dudo_match_new(clashing, std::array{1, 1}.data(), 2, game.place()) == DUDO_ERROR_INPUT);
  CHECK(dudo_round_new(clashing, std::array{1, 1}.data(), 2, game.place()) == DUDO_ERROR_INPUT);
  CHECK(dudo_presolved(clashing, solution.place()) == DUDO_ERROR_INPUT);
}

TEST_CASE("C refuses games and limits that the solvers cannot take") {
  const CRules rules = c_rules("dudo");
  CSolution solution;
  const auto solve = [&](const CGame& game, const dudo_limits* limits = nullptr) {
    return dudo_solve(game, limits, nullptr, nullptr, solution.place());
  };
  CHECK(solve(c_round(rules, {10, 10})) == DUDO_ERROR_TOO_LARGE);
  CHECK(solve(c_match(rules, {10, 10})) == DUDO_ERROR_TOO_LARGE);
  CHECK(solve(c_match(rules, {1, 1, 1})) == DUDO_ERROR_INPUT);
  for (const dudo_limits limits :
       {dudo_limits{NAN, 1, 1 << 30, 1, 1}, {0, -1, 1 << 30, 1, 1}, {0, 1, 1 << 30, 1, INT_MAX}}) {
    CHECK(solve(c_round(rules, {1, 1}), &limits) == DUDO_ERROR_INPUT);
  }

  dudo_limits nothing{};
  CHECK(solve(c_round(rules, {2, 1}), &nothing) == DUDO_ERROR_TOO_LARGE);
  nothing.memory_limit = 1 << 30;
  for (const auto make : {c_match, c_round}) {
    CSolution poor;
    CHECK_OK(dudo_solve(make(rules, {2, 1}), &nothing, nullptr, nullptr, poor.place()));
    CHECK(describe(poor).lower < describe(poor).upper);
  }
}

TEST_CASE("C refuses a question that a solution cannot answer") {
  CSolution match;
  CSolution round;
  CSolution unmade;
  CHECK_OK(dudo_presolved(c_rules("perudo"), match.place()));
  CHECK_OK(dudo_solution_round(match, 2, 1, round.place()));
  std::array<double, 19> row{};
  const auto ask = [&](const dudo_solution* of, std::vector<int> hand, std::vector<int> claims) {
    return dudo_solution_probabilities(of, hand.data(), length(hand), claims.data(), length(claims),
                                       row.data(), length(row));
  };
  CHECK_OK(ask(round, {2}, {1}));
  CHECK(ask(round, {2, 2}, {1}) == DUDO_ERROR_INPUT);
  CHECK(ask(round, {}, {}) == DUDO_ERROR_INPUT);
  CHECK(ask(round, {258}, {1}) == DUDO_ERROR_INPUT);
  CHECK(ask(round, {2}, {0}) == DUDO_ERROR_ILLEGAL_MOVE);
  CHECK(ask(round, {2, 2}, {2, 1}) == DUDO_ERROR_ILLEGAL_MOVE);
  CHECK(ask(round, {2, 2}, {2, 18}) == DUDO_ERROR_ILLEGAL_MOVE);
  CHECK_FAILS(ask(match, {2}, {1}), DUDO_ERROR_INPUT, "solves a match");
  CHECK_FAILS(dudo_solution_round(round, 1, 1, unmade.place()), DUDO_ERROR_INPUT, "one round");
  CHECK(dudo_solution_round(match, 6, 1, unmade.place()) == DUDO_ERROR_INPUT);
  CHECK(dudo_presolved(c_rules("dudo", {{"faces", "5"}}), unmade.place()) != DUDO_OK);
}

TEST_CASE("a finished table in C answers what it can, and refuses the rest") {
  const CTable table = c_table(c_match(c_rules("dudo"), {1, 1}));
  CHECK_OK(dudo_table_apply(table, 0, 1, nullptr));
  CHECK_OK(dudo_table_apply(table, 1, 12, nullptr));
  std::array<std::uint8_t, 25> bytes{};
  int action = 0;
  for (const int seat : {0, 1}) {
    CHECK_OK(dudo_table_observe(table, seat, bytes.data(), length(bytes)));
    CHECK_FAILS(dudo_table_apply(table, seat, 1, nullptr), DUDO_ERROR_ILLEGAL_MOVE, "over");
  }
  CHECK_FAILS(dudo_bot_choose(c_bot("belief"), table, &action), DUDO_ERROR_ILLEGAL_MOVE, "over");
}

TEST_CASE("C tells one kind of object from another, and leaves no stale result") {
  const CRules rules = c_rules("dudo");
  const CGame match = c_match(rules, {1, 1});
  const CTable table = c_table(match);
  auto* const false_game = reinterpret_cast<dudo_game*>(static_cast<dudo_table*>(table));
  dudo_table* made = table;
  CHECK_FAILS(dudo_table_new(false_game, 1, &made), DUDO_ERROR_INPUT, "something else");
  CHECK(made == nullptr);
  dudo_game_free(false_game);
  CHECK(describe(table).dice[1] == 1);
}

TEST_CASE("each thread has its own message in C, and a long one ends on a whole letter") {
  CRules rules;
  CHECK(dudo_rules_new("poker", 6, rules.place()) == DUDO_ERROR_INPUT);
  std::vector<std::string> messages;
  std::thread([&] {
    for (std::string name : {"", "x"}) {
      for (int letter = 0; letter < 5000; ++letter) name += "ñ";
      dudo_rules_new(name.c_str(), 6, rules.place());
      messages.emplace_back(dudo_last_error());
    }
  }).join();
  for (const std::string& message : messages) CHECK(message.ends_with("ñ"));
  CHECK(std::string(dudo_last_error()).find("poker") != std::string::npos);
}

}  // namespace dudo::from_c
