#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/strategy/policy.hpp"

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

/// Bounds the best responses to a policy by searching first where play reaches most. The bounds
/// hold whatever the policy does where it was not asked. `report` is called after each step of the
/// search, and throwing from it abandons the call.
AuditResult audit(const Round& round, const Policy& policy, const AuditLimits& limits,
                  const std::function<void(const AuditResult&)>& report = {});

}  // namespace dudo
