#pragma once

// A strategy's section of a solution's flat form.

#include <string>
#include <string_view>

#include "dudo/multiway/strategy.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo::flat {

std::string encode(const Strategy& strategy);
Strategy decode(const Round& round, std::string_view bytes);
std::string encode(const MultiwayStrategy& strategy);
MultiwayStrategy decode(const MultiwayRound& round, std::string_view bytes);

}  // namespace dudo::flat
