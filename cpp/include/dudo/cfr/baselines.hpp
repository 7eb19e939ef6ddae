#pragma once

#include <cstdint>
#include <memory>

#include "dudo/strategy/strategy.hpp"
#include "dudo/support/limits.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

enum class Baseline : std::uint8_t {
  kVanillaCfr,        ///< Zinkevich, Johanson, Bowling and Piccione, 2007.
  kCfrPlus,           ///< Tammelin, 2014.
  kDiscountedCfr,     ///< Brown and Sandholm, 2019, with alpha 1.5, beta 0 and gamma 2.
  kExternalSampling,  ///< Lanctot, Waugh, Zinkevich and Bowling, 2009.
};

/// A textbook solver on the full tree, to measure others against. An iteration updates the opener
/// and then the responder.
class BaselineSolver {
 public:
  /// Only sampling uses the seed. Throws TooLargeError, before it allocates, if the round has more
  /// than 2^24 sequences or would take more than `memory_limit` bytes.
  BaselineSolver(const Round& round, Baseline method, std::uint64_t seed = 0,
                 std::uint64_t memory_limit = Limits{}.memory_limit);
  BaselineSolver(BaselineSolver&&) noexcept;
  BaselineSolver& operator=(BaselineSolver&&) noexcept;
  ~BaselineSolver();

  /// Goes on until it has done `iterations` in all, or for about `seconds`.
  void run(std::uint64_t iterations, double seconds, const Poll& poll = {});

  [[nodiscard]] std::uint64_t iterations() const;
  /// The histories visited, each counted once for every hand that the player to move had there.
  [[nodiscard]] std::uint64_t work() const;
  /// The average strategy, which is uniform where it has no weight yet.
  [[nodiscard]] Strategy strategy() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dudo
