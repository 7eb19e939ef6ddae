#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "dudo/equity/match_equity.hpp"
#include "dudo/opponents/reading.hpp"

namespace dudo {

/// For each action, an estimate from each of `deals` guesses at the hands of the view's chance to
/// win the match, when `bot` plays every seat to the round's end. No action means that the view
/// waits for the player to move. A call's estimates are all its exact value under the readings.
///
/// The actions meet the same deals, so their estimates can be compared in pairs. They depend on
/// neither the other actions nor the threads. Throws IllegalMoveError if an action is illegal.
std::vector<std::vector<double>> play_out(const View& view, std::span<const Reading> readings,
                                          const Bot& bot, const MatchEquity& equity,
                                          std::span<const std::optional<Action>> actions, int deals,
                                          std::uint64_t seed, const Poll& poll = {});

}  // namespace dudo
