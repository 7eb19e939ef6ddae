#include <algorithm>
#include <array>

#include "calling.hpp"
#include "dudo/env/vector_env.hpp"
#include "dudo/game/options.hpp"
#include "dudo/play/registry.hpp"

namespace dudo::from_c {
namespace {

CGame same_match(const Match& match) {
  const CRules rules = c_rules("dudo");
  for (const RuleOption& option : rule_options()) {
    CHECK_OK(dudo_rules_set(rules, option.name.c_str(),
                            option.spell(option.get(match.rules())).c_str()));
  }
  return c_match(rules, {match.dice().begin(), match.dice().end()});
}

/// Each array is exactly as long as it must be, so that the sanitizer sees any write past it.
void check_same(const dudo_table* seen, const Table& table) {
  const Position& position = table.position();
  const ActionIds ids = table.match().action_ids();
  const dudo_table_info info = describe(seen);
  REQUIRE((info.over != 0) == table.over());
  REQUIRE(info.player == (table.over() ? DUDO_NONE : table.player()));
  REQUIRE(
      std::array{info.winner, info.rounds_played, info.opener, info.claimant} ==
      std::array{table.winner(), table.rounds_played(), position.opener(), position.claimant()});
  REQUIRE((info.palifico != 0) == position.palifico());

  std::vector<int> claims(info.num_claims);
  std::vector<int> made;
  CHECK_OK(dudo_table_claims(seen, claims.data(), length(claims)));
  position.for_each_claim([&](Seat, Claim claim) { made.push_back(ids.of(claim)); });
  REQUIRE(claims == made);
  REQUIRE(info.last_claim == (made.empty() ? DUDO_NONE : made.back()));

  for (Seat seat = 0; seat < position.players(); ++seat) {
    REQUIRE(info.places[seat] == table.place(seat));
    std::vector<int> faces(info.dice[seat]);
    CHECK_OK(dudo_table_hand(seen, seat, faces.data(), length(faces)));
    if (!table.over()) REQUIRE(std::ranges::equal(faces, table.hand(seat).faces(), {}, face_of));
  }

  std::vector<std::uint8_t> mask(table.match().num_actions(), 7);
  std::vector<std::uint8_t> legal(mask.size());
  CHECK_OK(dudo_table_legal(seen, mask.data(), length(mask)));
  for (const Action action : position.legal_actions()) legal[action.id(ids)] = 1;
  REQUIRE(mask == legal);
}

void check_same_past(const dudo_table* seen, const Table& table) {
  const ActionIds ids = table.match().action_ids();
  dudo_round_result result;
  for (int number = 0; const FinishedRound* round : table.past().rounds()) {
    CHECK_OK(dudo_table_past(seen, number, &result));
    REQUIRE(std::array{result.opener, result.caller, result.count} ==
            std::array{round->position.opener(), round->caller, round->count.value_or(-1)});
    std::vector<int> moves(result.num_claims);
    CHECK_OK(dudo_table_past_claims(seen, number, moves.data(), length(moves)));
    moves.push_back(result.call);
    std::vector<int> made;
    round->for_each_move([&](const Position&, Seat, Action move) { made.push_back(move.id(ids)); });
    REQUIRE(moves == made);
    for (Seat seat = 0; seat < table.match().players(); ++seat) {
      std::vector<int> faces(result.dice[seat]);
      CHECK_OK(dudo_table_past_hand(seen, number, seat, faces.data(), length(faces)));
      REQUIRE(std::ranges::equal(faces, round->shown[seat].faces(), {}, face_of));
      REQUIRE(result.dice_change[seat] == round->dice_change[seat]);
    }
    ++number;
  }
  CHECK(dudo_table_past(seen, table.rounds_played(), &result) == DUDO_ERROR_INPUT);
}

}  // namespace

TEST_CASE("C lists the presets, the options and the bots") {
  const auto listed = [](const char* (*name)(int)) {
    std::vector<std::string> names;
    while (name(length(names)) != nullptr) names.emplace_back(name(length(names)));
    CHECK(name(-1) == nullptr);
    return names;
  };
  CHECK(listed(dudo_preset_name) == Rules::preset_names());
  CHECK(std::ranges::equal(listed(dudo_option_name), rule_options(), {}, {}, &RuleOption::name));
  CHECK(std::ranges::equal(listed(dudo_bot_name), bot_types(), {}, {}, &BotType::name));
}

TEST_CASE("C sets and reads every value of every option") {
  const CRules rules = c_rules("dudo");
  for (const RuleOption& option : rule_options()) {
    for (int value = option.lowest; value <= option.highest; ++value) {
      std::string spelt(option.spell(value).size(), '?');
      CHECK_OK(dudo_rules_set(rules, option.name.c_str(), option.spell(value).c_str()));
      CHECK_OK(dudo_rules_get(rules, option.name.c_str(), spelt.data(), length(spelt) + 1));
      CHECK(spelt == option.spell(value));
    }
  }
}

TEST_CASE("C numbers and names a game's actions") {
  const CGame match = c_match(c_rules("perudo-boxed"), {3, 4, 5});
  const dudo_game_info info = describe(match);
  CHECK(std::array{info.is_match, info.players, info.faces, info.dice[2], info.dice[3]} ==
        std::array{1, 3, 6, 5, 0});
  CHECK(std::array{info.challenge, info.calza, info.num_actions} == std::array{72, 73, 74});
  CHECK(describe(c_round(c_rules("perudo-boxed"), {1, 1})).calza == DUDO_NONE);

  int action = 0;
  std::array<char, 8> name{};
  CHECK_OK(dudo_game_claim(match, 12, 5, &action));
  CHECK_OK(dudo_game_action_name(match, action, name.data(), length(name)));
  CHECK(action == 70);
  CHECK(std::string(name.data()) == "12x5");

  CRules rules;
  CHECK_OK(dudo_game_rules(match, rules.place()));
  CHECK_OK(dudo_rules_get(rules, "calza", name.data(), length(name)));
  CHECK(std::string(name.data()) == "yes");
}

TEST_CASE("a table in C plays as one in C++ does") {
  const CBot bot = c_bot("random");
  for (const Match& match : varied_matches()) {
    const CTable seen = c_table(same_match(match), 3);
    Table table(match, Random(3, 0));
    for (int move = 0; move < 60 && !table.over(); ++move) {
      int action = 0;
      dudo_reveal reveal;
      CHECK_OK(dudo_bot_choose(bot, seen, &action));
      CHECK_OK(dudo_table_apply(seen, table.player(), action, &reveal));
      const auto shown = table.apply(Action::from_id(match.action_ids(), action));
      REQUIRE((reveal.ended != 0) == shown.has_value());
      if (shown) {
        REQUIRE(std::array{reveal.claim, reveal.claimant, reveal.caller, reveal.count} ==
                std::array{match.action_ids().of(shown->claim), shown->claimant, shown->caller,
                           shown->count});
        REQUIRE((reveal.caller_right != 0) == shown->caller_right);
      }
      check_same(seen, table);
    }
    check_same_past(seen, table);
  }
}

TEST_CASE("C calls calza out of turn only where the rules allow it") {
  for (const std::string anyone : {"yes", "no"}) {
    const CGame match = c_match(
        c_rules("perudo-boxed", {{"calza_anyone", anyone.c_str()}, {"calza_prize", "claimant"}}),
        {2, 2, 2});
    const CTable table = c_table(match);
    const std::array faces{2, 3, 4, 5, 6, 1};
    const int calza = describe(match).calza;
    dudo_reveal reveal;
    CHECK_OK(dudo_table_deal(table, faces.data(), length(faces)));
    CHECK_OK(dudo_table_apply(table, 0, /*2x2*/ 7, nullptr));
    CTable copy;
    CHECK_OK(dudo_table_copy(table, copy.place()));
    CHECK(dudo_table_apply(table, 2, calza - 1, &reveal) == DUDO_ERROR_ILLEGAL_MOVE);
    CHECK(dudo_table_apply(table, 0, calza, &reveal) == DUDO_ERROR_ILLEGAL_MOVE);
    if (anyone == "no") {
      CHECK(dudo_table_apply(table, 2, calza, &reveal) == DUDO_ERROR_ILLEGAL_MOVE);
      continue;
    }
    CHECK_OK(dudo_table_apply(table, 2, calza, &reveal));
    CHECK(std::array{reveal.caller, reveal.count, reveal.caller_right} == std::array{2, 2, 1});
    CHECK(describe(table).dice[0] == 1);
    CHECK(describe(copy).dice[0] == 2);
  }
}

TEST_CASE("a bot in C has its settings") {
  const Match match(Rules{}, {3, 3});
  const BotParameter& parameter =
      std::ranges::find(bot_types(), "basic", &BotType::name)->parameters.at(0);
  const CTable seen = c_table(same_match(match));
  Table table(match, Random(1, 0));
  CHECK_OK(dudo_table_apply(seen, 0, 20, nullptr));
  table.apply(match.action_ids().claim(20));
  std::vector<std::vector<double>> rows;
  for (const double value : {parameter.lowest, parameter.highest}) {
    const dudo_setting setting{parameter.name.c_str(), value};
    CBot bot;
    CHECK_OK(dudo_bot_new("basic", &setting, 1, nullptr, bot.place()));
    std::vector<double>& row = rows.emplace_back(match.num_actions(), -1);
    CHECK_OK(dudo_bot_probabilities(bot, seen, row.data(), length(row)));
    std::vector<double> expected(row.size());
    for (const auto& [action, probability] :
         checked_probabilities(*make_bot("basic", {{parameter.name, value}}), table.view(1))) {
      expected[action.id(match.action_ids())] = probability;
    }
    CHECK(row == expected);
  }
  CHECK(rows[0] != rows[1]);
}

TEST_CASE("an environment in C shows what a table does, and outlives its game and its bots") {
  const CRules rules = c_rules("dudo");
  const CGame match = c_match(rules, {2, 2});
  const dudo_game_info game = describe(match);
  CEnv env;
  {
    const CBot bot = c_bot("basic");
    const dudo_bot* opponent = bot;
    const dudo_env_options options{.seed = 9,
                                   .num_envs = 70,
                                   .threads = 2,
                                   .seat = 0,
                                   .num_opponents = 1,
                                   .opponents = &opponent};
    CHECK_OK(dudo_env_new(c_match(rules, {2, 2}), &options, env.place()));
  }
  dudo_batch batch;
  std::vector<std::int64_t> actions(70, game.challenge);
  CHECK(dudo_env_step(env, actions.data(), 70, &batch) == DUDO_ERROR_INPUT);
  const std::uint64_t seed = 5;
  CHECK_OK(dudo_env_reset(env, &seed, &batch));
  std::vector<std::uint8_t> observation(game.observation_size, 7);
  CHECK_OK(dudo_table_observe(c_table(match, seed), 0, observation.data(), length(observation)));
  CHECK(std::equal(observation.begin(), observation.end(), batch.observation));
  CHECK_FAILS(dudo_env_step(env, actions.data(), 70, &batch), DUDO_ERROR_ILLEGAL_MOVE,
              "environment 0");
  CHECK(dudo_env_step(env, actions.data(), 69, &batch) == DUDO_ERROR_INPUT);

  int ended = 0;
  for (int step = 0; step < 5; ++step) {
    for (int row = 0; row < 70; ++row) {
      actions[row] = game.challenge;
      while (batch.action_mask[(row * game.num_actions) + actions[row]] == 0) --actions[row];
    }
    CHECK_OK(dudo_env_step(env, actions.data(), 70, &batch));
    for (int row = 0; row < 70; ++row) {
      REQUIRE(std::abs(batch.rewards[2 * row]) == batch.terminated[row]);
      REQUIRE(batch.player[row] + batch.truncated[row] == 0);
      ended += batch.terminated[row];
    }
  }
  CHECK(ended >= 70);
}

}  // namespace dudo::from_c
