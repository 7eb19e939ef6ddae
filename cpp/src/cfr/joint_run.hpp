#pragma once

#include <cstdint>

#include "cfr/best_bounds.hpp"
#include "cfr/engine.hpp"

namespace dudo::cfr {

/// A quick first answer for a round whose whole tree is tiny. There trials are soon over, so one
/// engine serves both bounds.
class JointRun {
 public:
  static bool suits(const KernelTables& tables);
  explicit JointRun(const KernelTables& tables);

  /// One epoch, within what is left of the limits.
  void step(BestBounds& best_bounds, const Limits& limits, const Poll& poll);
  [[nodiscard]] bool is_finished() const;
  [[nodiscard]] Progress spent() const { return {.iterations = iterations_, .work = work_}; }

 private:
  const KernelTables& tables_;
  Engine engine_;
  std::uint64_t iterations_ = 0;
  double work_ = 0;
  double certificate_due_ = kTuning.joint.first_certificate;
};

}  // namespace dudo::cfr
