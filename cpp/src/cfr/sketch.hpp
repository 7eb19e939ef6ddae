#pragma once

#include <cstdint>

#include "cfr/engine.hpp"
#include "cfr/ledger.hpp"

namespace dudo::cfr {

/// A quick first answer for a round whose whole tree is tiny. Shrinking that tree is faster there
/// than growing one, and one engine serves both bounds.
class Sketch {
 public:
  static bool suits(const Tables& tables);
  explicit Sketch(const Tables& tables);

  /// One epoch, within what is left of the limits.
  void step(Ledger& ledger, const Limits& limits, const Poll& poll);
  [[nodiscard]] bool is_finished() const;
  [[nodiscard]] Progress spent() const { return {.iterations = iterations_, .work = work_}; }

 private:
  const Tables& tables_;
  Engine engine_;
  std::uint64_t iterations_ = 0;
  double work_ = 0;
};

}  // namespace dudo::cfr
