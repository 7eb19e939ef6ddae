#pragma once

// What turns certified rounds into a certified two-player match.

#include <array>
#include <vector>

#include "dudo/game/round.hpp"

namespace dudo {

/// The start of the next round. A player with no dice has lost the match.
struct Successor {
  std::array<int, 2> dice;  ///< Its opener's, and its responder's.
  bool same_opener;
};

/// Where each outcome of a round leads, laid out as `Payoffs` is.
std::array<std::vector<Successor>, 2> successors(const Round& round);

}  // namespace dudo
