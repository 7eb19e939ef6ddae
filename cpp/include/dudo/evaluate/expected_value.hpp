#pragma once

#include "dudo/game/subgame.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// The opener's expected payoff when the opener's tree of one strategy meets the responder's tree
/// of another. The round is that of `opener`; `responder` must fit it, as `for_round` requires.
double expected_value(const Strategy& opener, const Strategy& responder, const Poll& poll = {});
/// The same in a subgame, whose round both must fit.
double expected_value(const Subgame& subgame, const Strategy& opener, const Strategy& responder,
                      const Poll& poll = {});

}  // namespace dudo
