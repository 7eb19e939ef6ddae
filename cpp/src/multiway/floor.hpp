#pragma once

#include <vector>

#include "dudo/game/multiway_round.hpp"

namespace dudo::multiway {

bool is_opening(const MultiwayRound& round, int rung);

/// An opening as a floor: itself, or 0 for no floor if it is the lowest.
int effective_floor(const MultiwayRound& round, int opening);

/// The lowest opening that is more likely false than true, unless so few are below it that the tree
/// can hold them all.
int first_floor(const MultiwayRound& round);

/// The next opening down.
int lowered_floor(const MultiwayRound& round, int floor);

/// For each pass, the opening by which the opener makes it: the highest, which leaves the next seat
/// the fewest raises that the tree lacks.
std::vector<Rung> pass_openings(const Spots& spots, int floor);

}  // namespace dudo::multiway
