#pragma once

#include "dudo/evaluate/audit.hpp"
#include "dudo/play/as_strategy.hpp"
