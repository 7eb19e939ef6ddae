#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/strategy/policy.hpp"

namespace dudo {

struct AuditResult {
  /// By seat: bounds on what a best response in that seat earns against the policy.
  std::array<Bounds, 2> responses;
  bool exact;             ///< Whether only rounding separates the bounds.
  std::uint64_t queries;  ///< The information sets that the policy was asked about.
};

/// Bounds the best responses to a policy by searching first where play reaches most. The bounds
/// hold whatever the policy does where it was not asked.
class Auditor {
 public:
  /// Throws TooLargeError if a player has too many hands.
  Auditor(const Round& round, Policy policy);
  Auditor(Auditor&&) noexcept;
  Auditor& operator=(Auditor&&) noexcept;
  ~Auditor();

  /// Searches on one thread until the bounds on the exploitability are closer than the target, or
  /// meet, or time or memory runs out. `poll` is told the queries so far after each step.
  StoppedBy run(const Limits& limits, const Poll& poll = {});

  /// It may be called from `poll`.
  [[nodiscard]] AuditResult result() const;

 private:
  struct Searches;
  std::unique_ptr<Searches> searches_;
};

}  // namespace dudo
