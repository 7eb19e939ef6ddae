#pragma once

#include "dudo/lp/restricted_game.hpp"
#include "dudo/solve/best_response.hpp"
#include "dudo/solve/sequence_form.hpp"

namespace dudo {

using GrownGame = RestrictedGame;

}  // namespace dudo
