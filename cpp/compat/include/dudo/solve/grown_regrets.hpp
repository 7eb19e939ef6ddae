#pragma once

#include "dudo/lp/grown_regrets.hpp"
