#pragma once

#include <cstdint>
#include <memory>

#include "dudo/strategy/policy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// One player's restricted Nash response (Johanson, Zinkevich and Bowling, 2007): its equilibrium
/// play when the other seat holds, unseen, either a known opponent or a free adversary.
/// It is found by CFR on a growing tree, and the opponent is asked only where that tree leads.
class RestrictedResponse {
 public:
  /// The opponent is asked only on the calling thread. Throws TooLargeError past CFR's limits.
  RestrictedResponse(const Round& round, Player player, Policy opponent, int threads = 1);
  RestrictedResponse(RestrictedResponse&&) noexcept;
  RestrictedResponse& operator=(RestrictedResponse&&) noexcept;
  ~RestrictedResponse();

  /// A few more iterations, in which the known opponent is `odds` times as likely as the adversary.
  /// While `settling`, the player tries nothing new, which tightens its worst case.
  /// Gives an estimate of that worst case: what the adversary has just left it.
  double step(double odds, bool settling, const Poll& poll = {});

  [[nodiscard]] std::uint64_t iterations() const;
  /// An estimate of its memory.
  [[nodiscard]] double bytes() const;
  /// The player's average play; the other seat is uniform.
  [[nodiscard]] Strategy strategy() const;

  /// What the player's half of any strategy earns against the known opponent. It is exact unless
  /// the histories that come up less often than `least_reach` are left out.
  double value(const Strategy& strategy, double least_reach = 0, const Poll& poll = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dudo
