#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "dudo/audit/exploiter.hpp"
#include "dudo/game/multiway_round.hpp"
#include "dudo/game/round.hpp"
#include "dudo/support/limits.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// Seats are counted from the first opener.
struct AuditBounds {
  /// By seat: what a best response earns there, while the agent plays every other seat.
  std::vector<Bounds> responses;
  /// With three or more seats: how much more that is than the agent earns there.
  std::vector<Bounds> gains;
  Bounds exploitability;  ///< The mean gain.
  bool exact;             ///< Whether only rounding separates the bounds.
  std::uint64_t queries;  ///< The information sets that the agent was asked about.
};

/// Bounds the best responses to an agent, by asking it first about the lines that hold the most
/// doubt. The bounds hold whatever it does where it was not asked. The agent must outlive this.
/// Every constructor throws TooLargeError if a player has too many hands.
class Auditor {
 public:
  /// A whole match. Throws InputError unless it has two players.
  Auditor(const Match& match, const Bot& agent);
  /// One round, played at a table of `match` and opened by the seat `opener`. Throws InputError
  /// unless the match has the round's rules and number of seats, and at least its dice.
  Auditor(const Round& round, const Bot& agent, const Match& match, Seat opener = 0);
  Auditor(const MultiwayRound& round, const Bot& agent, const Match& match, Seat opener = 0);
  Auditor(Auditor&&) noexcept;
  Auditor& operator=(Auditor&&) noexcept;
  ~Auditor();

  /// Searches until the bounds are closer than the target, or meet, or a limit is met; `work` is
  /// the queries. `poll` is told the queries so far. A `BatchedBot` is asked on this thread.
  StoppedBy run(const Limits& limits, const Poll& poll = {});

  /// Plays one game in each seat as an exploiter that searches on before each of its moves, and
  /// gives an unbiased estimate of its mean payoff. That payoff lies between the mean of the lower
  /// `responses` and the exploitability. 0 threads is every core.
  double sample(Random& random, int threads = 0, const Poll& poll = {});

  /// These three may be called from `poll`. After `stop`, `run` ends as soon as it can.
  void stop();
  [[nodiscard]] AuditBounds bounds() const;
  [[nodiscard]] std::uint64_t bytes() const;

  /// A bot that earns at least the lower bound of `responses` in each seat.
  [[nodiscard]] Exploiter exploiter() const;

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace dudo
