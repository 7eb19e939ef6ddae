#pragma once

#include <functional>

#include "dudo/evaluate/audit.hpp"
#include "dudo/play/as_strategy.hpp"

namespace dudo {

struct AuditLimits {
  double seconds = 60;
  double bytes = 1U << 31U;
  double gap = 0;  ///< Stop once the bounds on the exploitability are this close.
};

/// Runs an `Auditor`, and calls `report` after each step.
AuditResult audit(const Round& round, const Policy& policy, const AuditLimits& limits,
                  const std::function<void(const AuditResult&)>& report = {});

}  // namespace dudo
