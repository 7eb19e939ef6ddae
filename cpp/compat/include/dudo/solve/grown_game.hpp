#pragma once

#include "dudo/lp/grown_game.hpp"
