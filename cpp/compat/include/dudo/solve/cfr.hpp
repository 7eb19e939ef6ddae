#pragma once

#include "dudo/cfr/solver.hpp"

namespace dudo {

using SolveOptions = Limits;

}  // namespace dudo
