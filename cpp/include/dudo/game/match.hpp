#pragma once

#include <memory>
#include <span>
#include <vector>

#include "dudo/game/ladder.hpp"
#include "dudo/game/outcome.hpp"
#include "dudo/game/rules.hpp"

namespace dudo {

/// Calza can make a match endless, so it stops after this many rounds, with no winner.
inline constexpr int kMaxRounds = 1000;

/// The rules and the starting dice of a whole match. It is immutable, and cheap to copy.
class Match {
 public:
  /// Throws InputError unless there are 2 to 10 seats with 1 to 10 dice each.
  Match(const Rules& rules, std::vector<int> dice);

  [[nodiscard]] const Rules& rules() const { return tables_->plain.rules; }
  [[nodiscard]] int players() const { return static_cast<int>(tables_->dice.size()); }
  [[nodiscard]] std::span<const int> dice() const { return tables_->dice; }
  [[nodiscard]] int total_dice() const { return static_cast<int>(tables_->plain.ladders.size()); }
  [[nodiscard]] ActionIds action_ids() const {
    return {.starting_dice = total_dice(), .faces = rules().faces};
  }
  [[nodiscard]] int num_actions() const { return action_ids().calza() + (rules().calza ? 1 : 0); }

 private:
  friend class Position;

  struct RoundKind {
    Rules rules;
    std::vector<Ladder> ladders;  ///< By the dice on the table, from 1.
  };
  struct Tables {
    std::vector<int> dice;
    RoundKind plain;
    RoundKind palifico;
    Rules wild_cancelled;
  };
  std::shared_ptr<const Tables> tables_;
};

}  // namespace dudo
