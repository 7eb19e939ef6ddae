#pragma once

#include <span>

#include "cfr/tuning.hpp"

namespace dudo::cfr {

/// What a run has learnt from its last cycle, and what that predicts of the next. A lower floor
/// loses less, but needs a larger tree, which has to be grown from the initial tree.
struct Forecast {
  double floor_loss;      ///< What the floor costs the bound,
  double unsettled;       ///< and what too few iterations do.
  double explored;        ///< Those on this floor.
  double iteration_work;  ///< The work of one.
  const Tuning& tuning = kTuning;

  struct Cycle {
    int rungs;        ///< How much lower its floor is.
    double explored;  ///< When it is to settle.
    double work;
    double error;
  };

  /// The cheapest cycle that cuts the error to a `share`, or else the best of a fitting length.
  /// `steps` lists how far the floor can fall, from 0.
  [[nodiscard]] Cycle next(std::span<const int> steps, double share, double work_left) const;

 private:
  [[nodiscard]] double with_settling() const { return 1 + tuning.cycles.settling_share; }
  [[nodiscard]] Cycle exploring(int rungs, double iterations) const;
  [[nodiscard]] Cycle reaching(int rungs, double error) const;
  [[nodiscard]] Cycle costing(int rungs, double work) const;
};

}  // namespace dudo::cfr
