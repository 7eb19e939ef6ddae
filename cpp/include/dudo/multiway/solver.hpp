#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "dudo/multiway/evaluate.hpp"
#include "dudo/support/limits.hpp"

namespace dudo {

struct MultiwaySolution {
  MultiwayStrategy strategy;
  Certificate certificate;  ///< Of `strategy`, by exact best responses.
  bool converged;
};

/// Vector CFR on one growing tree for all seats. With three or more players CFR need not converge,
/// so the solver always holds the best strategy that it has certified.
class MultiwaySolver {
 public:
  /// All openings below the rung `floor` get the same answers. Without one, the solver picks it and
  /// lowers it if need be. Throws TooLargeError past the limits of `CfrSolver` on a hand.
  explicit MultiwaySolver(const MultiwayRound& round, std::optional<int> floor = std::nullopt);
  MultiwaySolver(MultiwaySolver&&) noexcept;
  MultiwaySolver& operator=(MultiwaySolver&&) noexcept;
  ~MultiwaySolver();

  /// Works toward the limits, and returns whether it met one: false means that it paused after
  /// about `pause_after` seconds. If `poll` throws, the solver stays usable. The time limit is this
  /// call's, while the iterations count from the solve's start, before any `restore`.
  ///
  /// The same round and limits give the same strategy on any number of threads, pauses or none,
  /// unless time ends the solve.
  bool run(const Limits& limits, const Poll& poll = {},
           double pause_after = std::numeric_limits<double>::infinity());
  /// Why the last `run` ended, unless it paused.
  [[nodiscard]] std::optional<StoppedBy> stopped_by() const;

  /// These three may be called from `poll`.
  [[nodiscard]] std::uint64_t iterations() const;
  [[nodiscard]] const Certificate& certificate() const;
  [[nodiscard]] const MultiwayStrategy& strategy() const;

  /// The work in progress, as words.
  [[nodiscard]] std::vector<std::uint32_t> state() const;
  /// Takes up a saved `state`. Throws InputError if it is not one of this round.
  void restore(std::span<const std::uint32_t> state);
  /// About how much memory it takes to go on from a saved state of this many words.
  static std::uint64_t bytes_to_resume(std::uint64_t words);
  /// Keeps `strategy` if it is less exploitable. Throws InputError if it is for another round.
  void offer(const MultiwayStrategy& strategy);

 private:
  class State;
  std::unique_ptr<State> state_;
};

MultiwaySolution solve(const MultiwayRound& round, const Limits& limits = {},
                       const Poll& poll = {});

}  // namespace dudo
