#pragma once

#include <array>

#include "coach/seat_range.hpp"

namespace dudo::coach {

/// How much a seat's claims say of its hand, beyond what its kind explains. No real player is one
/// of the kinds, and the reveals show in which way the readings of this one have been wrong.
class Candour {
 public:
  Candour();

  /// Bayes' rule on a claim, given the odds of the seat's count of its face before and after it,
  /// and the count that was later shown.
  void observe(const CountOdds& before, const CountOdds& after, int shown);

  /// The share of its claims that it makes without regard to its hand.
  [[nodiscard]] float blindness() const;
  /// The logarithm of how much likelier each die of a face makes it to claim that face.
  [[nodiscard]] float tilt() const;

 private:
  static constexpr std::array kBlindness{0.0, 0.25, 0.5, 0.8};
  static constexpr std::array kTilts{-0.7, -0.3, 0.0, 0.3, 0.7};

  std::array<std::array<double, kTilts.size()>, kBlindness.size()> odds_{};
};

}  // namespace dudo::coach
