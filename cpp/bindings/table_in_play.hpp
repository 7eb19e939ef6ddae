#pragma once

#include <memory>
#include <optional>
#include <string>

#include "dudo/game/game_table.hpp"
#include "past.hpp"
#include "tuples.hpp"

namespace dudo::bindings {

void bind_table_base(py::module_& module);

/// Throws InputError unless the match has this seat.
Seat checked_seat(Seat seat, const Match& match);

/// A table with its results, as Python sees them. Each change is whole before other code can run.
class TableInPlay {
 public:
  TableInPlay(std::shared_ptr<const TableGame> game, Table table)
      : game_(std::move(game)), play_(std::move(table), game_->lone_round) {}

  /// Once a lone round has ended, this is the table as it was at the call.
  [[nodiscard]] Table& table() { return play_.table(); }
  [[nodiscard]] const Table& table() const { return play_.table(); }
  [[nodiscard]] GameTable& play() { return play_; }
  [[nodiscard]] py::tuple results() const {
    return results_of(*game_, table().match().action_ids(), table().past());
  }
  [[nodiscard]] bool over() const { return play_.over(); }
  [[nodiscard]] Seat player() const {
    return table().winner() == kNoSeat ? table().player() : table().winner();
  }

  [[nodiscard]] py::tuple payoffs() const;
  [[nodiscard]] py::tuple legal_actions() const;
  [[nodiscard]] py::tuple legal_action_ids() const;
  [[nodiscard]] std::string infoset_key(Seat seat) const;

  /// The legal action whose id or exact text this is. Anything else needs Python's checks.
  [[nodiscard]] std::optional<Action> recognise(py::handle given) const;
  /// Returns the round's result after a call, and otherwise None. Throws IllegalMoveError.
  py::object apply(Action action, Seat seat);

 private:
  [[nodiscard]] py::object label(Action action) const;
  template <class Show>
  py::tuple each_legal(Show show) const;

  std::shared_ptr<const TableGame> game_;
  GameTable play_;
};

}  // namespace dudo::bindings
