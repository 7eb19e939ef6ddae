#pragma once

#include <vector>

#include "coach/expert_play.hpp"
#include "coach/round_walk.hpp"

namespace dudo::coach {

/// The advice for a view whose seat has a move to make. `options` has an opponent for each seat.
Advice analyse(const View& view, const AdviceOptions& options, const SolvedRounds& solved,
               const TableReader& reader, const Poll& poll);

/// One for each seat.
std::vector<Reading> readings_of(const Position& position, const TableRanges& ranges);

}  // namespace dudo::coach
