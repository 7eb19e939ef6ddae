#pragma once

// A match's past as Python sees it: a tuple of `RoundResult`.

#include <memory>

#include "dudo/game/infosets.hpp"
#include "dudo/game/past.hpp"
#include "play.hpp"

namespace dudo::bindings {

void bind_past(py::module_& module);

/// What all the tables of one game share.
struct TableGame {
  Match match;
  /// Of the round whose call ends the game; null for a whole match.
  std::shared_ptr<const InfosetIndex> lone_round;
  py::tuple actions;  ///< By id.
  py::dict ids;       ///< By action, and by id: all that names an action without parsing.
  py::object result_type;
  py::tuple result_fields;
};

/// Each round's result is made once. `past` is a copy, as other threads may run meanwhile.
py::tuple results_of(const TableGame& game, ActionIds ids, Past past);

}  // namespace dudo::bindings
