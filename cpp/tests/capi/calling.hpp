#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "../testing.hpp"
#include "dudo/dudo.h"

#define CHECK_OK(call) REQUIRE_MESSAGE((call) == DUDO_OK, std::string(dudo_last_error()))

/// The call fails with this status, and its message has these words.
#define CHECK_FAILS(call, status, words)                              \
  do {                                                                \
    CHECK((call) == (status));                                        \
    const std::string message = dudo_last_error();                    \
    CHECK_MESSAGE(message.find(words) != std::string::npos, message); \
  } while (false)

namespace dudo::from_c {

/// Frees its object, and stands in for its pointer.
template <class Object, void (*kFree)(Object*)>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  ~Owned() { kFree(object_); }

  Object** place() { return &object_; }
  operator Object*() const { return object_; }

 private:
  Object* object_ = nullptr;
};

using CRules = Owned<dudo_rules, dudo_rules_free>;
using CGame = Owned<dudo_game, dudo_game_free>;
using CTable = Owned<dudo_table, dudo_table_free>;
using CBot = Owned<dudo_bot, dudo_bot_free>;
using CSolution = Owned<dudo_solution, dudo_solution_free>;
using CStrategy = Owned<dudo_strategy, dudo_strategy_free>;
using CForm = Owned<dudo_form, dudo_form_free>;
using CEnv = Owned<dudo_env, dudo_env_free>;

using Options = std::vector<std::pair<const char*, const char*>>;

inline int length(const auto& array) { return static_cast<int>(array.size()); }

inline CRules c_rules(const char* preset, const Options& options = {}) {
  CRules rules;
  CHECK_OK(dudo_rules_new(preset, 6, rules.place()));
  for (const auto& [name, value] : options) CHECK_OK(dudo_rules_set(rules, name, value));
  return rules;
}

inline CGame c_match(const dudo_rules* rules, const std::vector<int>& dice) {
  CGame game;
  CHECK_OK(dudo_match_new(rules, dice.data(), length(dice), game.place()));
  return game;
}

inline CGame c_round(const dudo_rules* rules, const std::vector<int>& dice) {
  CGame game;
  CHECK_OK(dudo_round_new(rules, dice.data(), length(dice), game.place()));
  return game;
}

inline CTable c_table(const dudo_game* match, std::uint64_t seed = 1) {
  CTable table;
  CHECK_OK(dudo_table_new(match, seed, table.place()));
  return table;
}

inline CBot c_bot(const char* name) {
  CBot bot;
  CHECK_OK(dudo_bot_new(name, nullptr, 0, nullptr, bot.place()));
  return bot;
}

inline dudo_game_info describe(const dudo_game* game) {
  dudo_game_info info;
  CHECK_OK(dudo_game_describe(game, &info));
  return info;
}

inline dudo_table_info describe(const dudo_table* table) {
  dudo_table_info info;
  CHECK_OK(dudo_table_describe(table, &info));
  return info;
}

inline dudo_solution_info describe(const dudo_solution* solution) {
  dudo_solution_info info;
  CHECK_OK(dudo_solution_describe(solution, &info));
  return info;
}

/// A policy that plays each legal action equally often. Its context is the number of actions.
inline int play_evenly(void* actions, const dudo_infoset* /*at*/, const std::uint8_t* legal,
                       double* mix) {
  const std::span allowed(legal, *static_cast<int*>(actions));
  const auto count = static_cast<double>(std::ranges::count(allowed, 1));
  std::ranges::transform(allowed, mix, [&](int is_legal) { return is_legal / count; });
  return 0;
}

inline CStrategy c_uniform(const dudo_game* round) {
  CStrategy strategy;
  int actions = describe(round).num_actions;
  CHECK_OK(dudo_strategy_from_policy(round, play_evenly, &actions, strategy.place()));
  return strategy;
}

}  // namespace dudo::from_c
