// Rules and games.

#include <algorithm>
#include <utility>

#include "dudo/game/options.hpp"
#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

static_assert(DUDO_MAX_PLAYERS == kMaxPlayers && DUDO_MAX_DICE == kMaxDice && DUDO_NONE == kNoSeat);

const char* dudo_preset_name(int index) {
  return name_at(index, []() -> const auto& {
    static const std::vector<std::string> kNames = Rules::preset_names();
    return kNames;
  });
}

const char* dudo_option_name(int index) { return name_at(index, rule_options, &RuleOption::name); }

dudo_status dudo_rules_new(const char* preset, int faces, dudo_rules** rules) {
  return hand_over(
      rules, [&] { return dudo_rules{.rules = Rules::preset(text("preset", preset), faces)}; });
}

void dudo_rules_free(dudo_rules* rules) { destroy(rules); }

dudo_status dudo_rules_set(dudo_rules* rules, const char* option, const char* value) {
  return guarded([&] {
    const RuleOption& named = rule_option(text("option", option));
    named.set(checked(rules).rules, named.read(text("value", value)));
  });
}

dudo_status dudo_rules_get(const dudo_rules* rules, const char* option, char* value, int size) {
  return guarded([&] {
    const RuleOption& named = rule_option(text("option", option));
    write_text("value", named.spell(named.get(checked(rules).rules)), value, size);
  });
}

dudo_game::dudo_game(Match whole) : match(std::move(whole)), num_actions(match.num_actions()) {}

dudo_game::dudo_game(const AnyRound& lone)
    : match(lone.rules(), lone.dice()),
      lone_round(std::make_shared<InfosetIndex>(lone)),
      num_actions(lone.num_actions()) {}

Seat dudo_game::seat(int given) const { return in_range("seat", given, 0, match.players() - 1); }

Action dudo_game::action(int id) const {
  return Action::from_id(match.action_ids(), in_range("an action", id, 0, num_actions - 1));
}

std::vector<Face> dudo_game::faces(const char* name, const int* numbers, int count,
                                   int most) const {
  std::vector<Face> roll;
  for (const int shown : input(name, numbers, count, most)) {
    roll.push_back(face_of(in_range("a face", shown, 1, match.rules().faces)));
  }
  return roll;
}

void dudo_game::write(const ActionMix& mix, double* probabilities, int size) const {
  const std::span row = output("probabilities", probabilities, size, num_actions);
  std::ranges::fill(row, 0.0);
  for (const WeightedAction& choice : mix) row[id(choice.action)] += choice.probability;
}

dudo_status dudo_match_new(const dudo_rules* rules, const int* dice, int players,
                           dudo_game** game) {
  return hand_over(game, [&] {
    const std::span seats =
        input("dice", dice, in_range("players", players, 2, kMaxPlayers), kMaxPlayers);
    return dudo_game(Match(checked(rules).rules, {seats.begin(), seats.end()}));
  });
}

dudo_status dudo_round_new(const dudo_rules* rules, const int* dice, int players,
                           dudo_game** game) {
  return hand_over(game, [&] {
    const std::span seats = input(
        "dice", dice, in_range("a round's players", players, 2, kMaxMultiwayPlayers), players);
    if (players > 2) return dudo_game(MultiwayRound(checked(rules).rules, seats));
    return dudo_game(Round(checked(rules).rules, {seats[0], seats[1]}));
  });
}

void dudo_game_free(dudo_game* game) { destroy(game); }

dudo_status dudo_game_describe(const dudo_game* game, dudo_game_info* info) {
  return guarded([&] {
    const Match& match = checked(game).match;
    const ActionIds ids = match.action_ids();
    required(info, "info") = {.is_match = game->lone_round ? 0 : 1,
                              .players = match.players(),
                              .faces = ids.faces,
                              .dice = {},
                              .num_actions = game->num_actions,
                              .challenge = ids.challenge(),
                              .calza = ids.calza() < game->num_actions ? ids.calza() : DUDO_NONE,
                              .observation_size = ObservationLayout(match).size};
    std::ranges::copy(match.dice(), info->dice);
  });
}

dudo_status dudo_game_rules(const dudo_game* game, dudo_rules** rules) {
  return hand_over(rules, [&] { return dudo_rules{.rules = checked(game).match.rules()}; });
}

dudo_status dudo_game_claim(const dudo_game* game, int quantity, int face, int* action) {
  return guarded([&] {
    const ActionIds ids = checked(game).match.action_ids();
    required(action, "action") =
        ids.of({.quantity = in_range("quantity", quantity, 1, ids.starting_dice),
                .face = face_of(in_range("face", face, 1, ids.faces))});
  });
}

dudo_status dudo_game_action_name(const dudo_game* game, int action, char* name, int size) {
  return guarded([&] { write_text("name", to_string(checked(game).action(action)), name, size); });
}
