#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "dudo/game/any_round.hpp"
#include "dudo/self_play/self_play.hpp"

namespace dudo {

/// How many rounds ended in each way: by `players * spot + the seat to move`, and then by count.
/// Integers add up alike in any order, so the threads cannot change the result.
using EndingTally = std::vector<std::uint64_t>;

/// Plays the rounds numbered from `first` to below `end`, and adds their endings to the tally.
using PlayRounds = std::function<void(std::uint64_t first, std::uint64_t end, EndingTally& tally)>;

/// Shares out the rounds in tasks of `task_rounds`, and sums up how they ended.
SelfPlayResult tally_rounds(const AnyRound& round, const SelfPlayOptions& options,
                            std::uint64_t task_rounds, const PlayRounds& play, const Poll& poll);

}  // namespace dudo
