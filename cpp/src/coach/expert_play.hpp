#pragma once

// How an expert plays a position: by the solution where it holds good, by a search for the last two
// elsewhere, and otherwise as `master` does when it takes everyone for an expert.

#include <optional>
#include <vector>

#include "coach/table_reader.hpp"

namespace dudo::coach {

struct ActionFigure {
  Action action;
  double figure;
};
using ByAction = std::vector<ActionFigure>;

/// `otherwise` for an action that is not listed.
double figure_of(const ByAction& figures, Action action, double otherwise = 0);

struct ExpertPlay {
  AdviceSource source;
  ByAction mix;
  /// For each claim that is a real part of the mix, the part of the player's range that it moves.
  ByAction told = {};
  /// For the last two: their round, and each legal action's chance to win the match.
  std::optional<Round> round = {};
  ByAction chances = {};
  double exploitability = 0;  ///< Of the solution or the search.
};

/// It is the view's turn. `solved` may be null.
ExpertPlay expert_play(const View& view, const SolvedRound* solved, const MatchEquity& equity,
                       const TableReader& reader, const Poll& poll);

/// The likeliest few actions of `master` at a table that it reads in this way.
ByAction masters_mix(const View& view, const TableReader& reader, const TableReading& reading,
                     std::size_t most);

/// Whether the hand alone shows a legal action to be wrong, however close the values may be.
/// `chances` has the challenge and some raises.
bool is_ruled_out(const View& view, Action action, const ByAction& chances);

}  // namespace dudo::coach
