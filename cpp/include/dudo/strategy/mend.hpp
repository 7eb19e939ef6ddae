#pragma once

#include <cstddef>

#include "dudo/strategy/tree.hpp"

namespace dudo {

/// A tree that raises where `tree` would challenge a claim that the hand alone proves. It mends
/// the likeliest such cases, about `most` of them; with `only_off_tree`, just those at claims
/// that `tree` has no node for. The result needs its own certificate.
Tree raise_proved_claims(const Round& round, Player owner, const Tree& tree, std::size_t most,
                         bool only_off_tree);

}  // namespace dudo
