#pragma once

// What C's pointers point to, where more than one file needs to know.

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "border.hpp"
#include "dudo/env/observation.hpp"
#include "dudo/game/game_table.hpp"
#include "dudo/match/solution.hpp"
#include "dudo/multiway/strategy.hpp"
#include "dudo/play/bot.hpp"

// NOLINTBEGIN(readability-identifier-naming)

struct dudo_rules {
  static constexpr const char* kKind = "rules";
  dudo::capi::Tag<dudo_rules> tag = {};
  dudo::Rules rules;
};

struct dudo_game {
  static constexpr const char* kKind = "game";

  explicit dudo_game(dudo::Match whole);
  explicit dudo_game(const dudo::AnyRound& lone);

  /// Each throws InputError for a match.
  [[nodiscard]] const dudo::InfosetIndex& index() const;
  [[nodiscard]] const dudo::AnyRound& round() const { return index().round(); }
  /// Throws InputError unless the game has this seat.
  [[nodiscard]] dudo::Seat seat(int given) const;
  /// Each throws InputError unless the round has this history, and the player to move this hand.
  [[nodiscard]] std::vector<dudo::Rung> history(const int* claims, int num_claims) const;
  [[nodiscard]] dudo::Infoset infoset(const int* hand, int dice, const int* claims,
                                      int num_claims) const;
  /// The inverse.
  void write(const dudo::Infoset& known, dudo_infoset& infoset) const;

  /// Throws InputError unless the game has this action.
  [[nodiscard]] dudo::Action action(int id) const;
  [[nodiscard]] int id(dudo::Action action) const { return action.id(match.action_ids()); }
  /// Throws InputError unless these are at most `most` faces of the game's dice.
  [[nodiscard]] std::vector<dudo::Face> faces(const char* name, const int* numbers, int count,
                                              int most) const;
  /// Spreads a mix over the caller's array, which has an entry for each action.
  void write(const dudo::ActionMix& mix, double* probabilities, int size) const;

  dudo::capi::Tag<dudo_game> tag;
  dudo::Match match;                                     ///< For a round, the match with its dice.
  std::shared_ptr<const dudo::InfosetIndex> lone_round;  ///< Null for a match.
  int num_actions;
};

struct dudo_table {
  static constexpr const char* kKind = "table";
  dudo::capi::Tag<dudo_table> tag = {};
  dudo_game game;
  std::shared_ptr<const dudo::Observer> observer;
  dudo::GameTable play;
  dudo::Random choices;  ///< The bots' own stream, so that their play does not move the dice.
};

struct dudo_strategy {
  static constexpr const char* kKind = "strategy";

  /// From a tree for each seat of a game that is a round.
  static dudo_strategy of(const dudo_game& round, std::vector<dudo::Tree> trees);

  void write_probabilities(const int* hand, int dice, const int* claims, int num_claims,
                           double* probabilities, int size) const;

  dudo::capi::Tag<dudo_strategy> tag = {};
  dudo_game game;
  std::variant<dudo::Strategy, dudo::MultiwayStrategy> play;
};

struct dudo_bot {
  static constexpr const char* kKind = "bot";
  dudo::capi::Tag<dudo_bot> tag = {};
  std::shared_ptr<const dudo::Bot> bot;
};

struct dudo_solution {
  static constexpr const char* kKind = "solution";

  explicit dudo_solution(const dudo::Solution& round, std::optional<dudo::StoppedBy> reason = {})
      : solved(round), game(round.strategy.round()), bounds(round.bounds), stopped_by(reason) {}
  explicit dudo_solution(const dudo::MatchSolution& match,
                         std::optional<dudo::StoppedBy> reason = {})
      : solved(match), game(match.match()), bounds(match.bounds()), stopped_by(reason) {}

  [[nodiscard]] const dudo::Solution& round() const {
    if (!game.lone_round)
      throw dudo::InputError("this solves a match; take one of its rounds first");
    return std::get<dudo::Solution>(solved);
  }
  [[nodiscard]] dudo_strategy strategy() const { return {.game = game, .play = round().strategy}; }
  [[nodiscard]] const dudo::MatchSolution& match() const {
    if (game.lone_round) throw dudo::InputError("this solves one round, not a match");
    return std::get<dudo::MatchSolution>(solved);
  }

  dudo::capi::Tag<dudo_solution> tag;
  std::variant<dudo::Solution, dudo::MatchSolution> solved;
  dudo_game game;
  dudo::Bounds bounds;
  std::optional<dudo::StoppedBy> stopped_by;
};

// NOLINTEND(readability-identifier-naming)
