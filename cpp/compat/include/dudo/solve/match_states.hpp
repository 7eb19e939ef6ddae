#pragma once

#include "dudo/match/states.hpp"
#include "dudo/strategy/mend.hpp"
#include "dudo/strategy/strategy.hpp"
