#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/play/as_strategy.hpp"

namespace dudo {

struct AuditLimits {
  double seconds = 60;
  double bytes = 1U << 31U;
  double gap = 0;  ///< Stop once the bounds on the exploitability are this close.
};

struct AuditResult {
  /// By seat: bounds on what a best response in that seat earns against the policy.
  std::array<Bounds, 2> responses;
  bool exact;             ///< Whether only rounding separates the bounds.
  std::uint64_t queries;  ///< The information sets that the policy was asked about.
};

/// Runs an `Auditor` on one thread, and calls `report` after each step.
AuditResult audit(const Round& round, const Policy& policy, const AuditLimits& limits,
                  const std::function<void(const AuditResult&)>& report = {});

}  // namespace dudo
