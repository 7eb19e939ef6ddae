#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "dudo/game/infosets.hpp"
#include "dudo/game/table.hpp"

namespace dudo {

/// A table that plays a whole match, or else one round, at whose call it stays as it was.
class GameTable {
 public:
  /// With a `lone_round`, `table` must have that round's rules and dice, and seat 0 to open.
  explicit GameTable(Table table, std::shared_ptr<const InfosetIndex> lone_round = nullptr)
      : table_(std::move(table)), lone_round_(std::move(lone_round)) {}

  [[nodiscard]] const Table& table() const { return table_; }
  [[nodiscard]] Table& table() { return table_; }

  /// Whether it plays a lone round, and that has had its call.
  [[nodiscard]] bool round_ended() const { return ending_.has_value(); }
  [[nodiscard]] bool over() const { return round_ended() || table_.over(); }
  /// Throws IllegalMoveError once it is over.
  void check_in_play() const;
  /// What the match or the lone round pays, and 0 until then.
  [[nodiscard]] double payoff(Seat seat) const;
  [[nodiscard]] std::vector<Action> legal_actions() const {
    return round_ended() ? std::vector<Action>() : table_.position().legal_actions();
  }

  /// Whether it is a lone round in play. If not, `infoset_index` throws InputError.
  [[nodiscard]] bool has_index() const { return lone_round_ != nullptr && !round_ended(); }
  /// Of the player to move.
  [[nodiscard]] WideIndex infoset_index() const;

  /// As `Table::apply`.
  std::optional<Reveal> apply(Action action, Seat seat);

  /// As `Table::resample`, but the dice that a lone round has shown stay. It returns the seed that
  /// the table now has. That is not `seed`, which might be the one that rolled the real dice.
  std::uint64_t resample(Seat seat, std::uint64_t seed);

 private:
  Table table_;
  std::shared_ptr<const InfosetIndex> lone_round_;
  std::optional<Call> ending_;
};

}  // namespace dudo
