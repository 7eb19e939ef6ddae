#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// The largest hands that the CFR solver takes.
inline constexpr int kMaxCfrDice = 7;
inline constexpr int kMaxCfrHands = 4368;  // Five dice of twelve faces.

struct Solution {
  Strategy strategy;
  Bounds bounds;  ///< Proved by exact best responses to `strategy`.
  bool converged;
};

/// Throws TooLargeError if the round is past the limits above.
void check_cfr_limits(const Round& round);

/// Vector CFR on growing sparse trees. It always holds a certified strategy, and never a worse one
/// than before.
class CfrSolver {
 public:
  /// With a `floor`, both strategies claim only from that rung up. Without, the solver picks one
  /// and lowers it as it goes.
  explicit CfrSolver(const Round& round, std::optional<int> floor = std::nullopt);
  /// For a subgame or a whole round, in which both players obey the pins. The strategy makes the
  /// claims that lead to the subgame with every hand.
  CfrSolver(const Subgame& subgame, std::vector<Pin> pins, std::optional<int> floor = std::nullopt);
  CfrSolver(CfrSolver&&) noexcept;
  CfrSolver& operator=(CfrSolver&&) noexcept;
  ~CfrSolver();

  /// Works toward the limits, and returns whether it met one: false means that it paused after
  /// about `pause_after` seconds. If `poll` throws, the solver stays usable. The time limit is this
  /// call's, while the iterations and the work count from when the solver was made.
  ///
  /// The same round and limits give the same strategy, pauses or none, unless time ends the solve.
  bool run(const Limits& limits, const Poll& poll = {},
           double pause_after = std::numeric_limits<double>::infinity());
  /// Why the last `run` ended, unless it paused. It is `kTime` too if the target was met only after
  /// the time limit had begun to wind the solve up.
  [[nodiscard]] std::optional<StoppedBy> stopped_by() const;

  /// These three may be called from `poll`.
  [[nodiscard]] Progress progress() const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Strategy strategy() const;

  /// The work in progress behind one player's strategy, as little-endian words.
  [[nodiscard]] std::vector<std::uint32_t> state(Player kept) const;
  /// Takes up a saved `state`. Throws InputError if it is not one of this round.
  void restore(Player kept, std::span<const std::uint32_t> state);
  /// About how much memory it takes to go on from saved states of this many words.
  static std::uint64_t bytes_to_resume(std::uint64_t words);
  /// Keeps each tree of `strategy` that proves a better bound than the solver's own. Work that has
  /// not begun goes on from those, if they are any good. Throws InputError if one breaks a pin.
  void offer(const Strategy& strategy);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

Solution solve(const Subgame& subgame, const Limits& limits = {}, const Poll& poll = {});
Solution solve(const Round& round, const Limits& limits = {}, const Poll& poll = {});

}  // namespace dudo
