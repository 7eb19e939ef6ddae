#pragma once

#include "dudo/lp/payoff_table.hpp"
#include "dudo/lp/public_tree.hpp"

namespace dudo {

using Showdowns = PayoffTable;

}  // namespace dudo
