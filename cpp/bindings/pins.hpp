#pragma once

#include <tuple>
#include <utility>
#include <vector>

#include "dudo/strategy/pins.hpp"

namespace dudo::bindings {

using Mix = std::vector<std::pair<Rung, double>>;
/// A history's rungs, a hand's index, and a mix.
using PinFields = std::vector<std::tuple<std::vector<Rung>, int, Mix>>;

inline std::vector<Pin> pins_from(const PinFields& fields) {
  std::vector<Pin> pins;
  for (const auto& [history, hand, mix] : fields) {
    pins.push_back({.history = history, .hand = hand, .mix = {}});
    for (const auto& [rung, probability] : mix) pins.back().mix.push_back({rung, probability});
  }
  return pins;
}

}  // namespace dudo::bindings
