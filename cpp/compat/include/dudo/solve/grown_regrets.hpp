#pragma once

#include "dudo/lp/grown_regrets.hpp"
#include "dudo/solve/grown_game.hpp"
