#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "dudo/play/bot.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// How often a round left each seat with so many dice, and this seat to open the next one.
using Endings = std::map<std::pair<std::array<int, kMaxPlayers>, Seat>, int>;

/// How the round ends after each of `actions`, when `bot` then plays every seat. Each action meets
/// the same `deals` guesses at the hidden hands, and a hand is guessed more often the likelier
/// `bot` would be to make its owner's claims with it. If it is not the view's turn, the actions are
/// made out of turn, and one more entry says how the round ends if the seat waits.
///
/// Throws IllegalMoveError if an action is illegal.
std::vector<Endings> roll_out(const Match& match, const View& view, const Bot& bot,
                              std::span<const Action> actions, int deals, std::uint64_t seed,
                              const Poll& poll = {});

}  // namespace dudo
