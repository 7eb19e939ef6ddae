#pragma once

#include <cstdint>
#include <vector>

#include "dudo/strategy/tree.hpp"

namespace dudo {

/// A tree's `pass_of` under a floor. Throws InputError if the floor is not on the ladder.
std::vector<std::uint8_t> passes_under(const Spots& spots, int floor);

/// Throws InputError unless the tree is a whole strategy for the seat `owner` of `players`.
void validate_tree(const Tree& tree, const Spots& spots, const Hands& hands, Seat owner,
                   int players);

}  // namespace dudo
