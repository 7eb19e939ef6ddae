#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "dudo/game/any_round.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// What do these hands of the player to move do after this history?
struct Question {
  std::vector<Rung> history;
  std::vector<std::uint32_t> hands;
};

/// Someone else's way to play. It answers questions that are all for one player, by filling a row
/// of zeros for each hand of each question with the probability of each action id.
using Policy = std::function<void(std::span<const Question> questions, std::span<double> rows)>;

/// A policy is asked about roughly this many information sets at a time.
inline constexpr std::size_t kRowsPerBatch = 4096;

/// The policy's rows, scaled to add up to one. Throws InputError, naming the hand and the history,
/// if a row is not a mix of legal actions up to the rounding of 32-bit floats.
std::vector<double> ask(const AnyRound& round, const Policy& policy,
                        std::span<const Question> questions);

/// The policy written out at every information set, or TooLargeError.
Strategy tabulate(const Round& round, const Policy& policy);
/// The same in any round, as a tree for each seat.
std::vector<Tree> tabulate_trees(const AnyRound& round, const Policy& policy);
/// Throws that error.
void check_can_tabulate(const AnyRound& round);

}  // namespace dudo
