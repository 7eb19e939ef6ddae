#include "dudo/solve/audit.hpp"

#include <algorithm>

namespace dudo {

AuditResult audit(const Round& round, const Policy& policy, const AuditLimits& limits,
                  const std::function<void(const AuditResult&)>& report) {
  Auditor auditor(round, policy);
  auditor.run({.target = std::max(0.0, limits.gap),
               .time_limit = std::max(0.0, limits.seconds),
               .memory_limit = static_cast<std::uint64_t>(std::clamp(limits.bytes, 0.0, 0x1p63))},
              [&](std::uint64_t /*queries*/) {
                if (report) report(auditor.result());
              });
  return auditor.result();
}

}  // namespace dudo
