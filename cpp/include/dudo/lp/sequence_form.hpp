#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "dudo/game/round.hpp"

namespace dudo {

/// The opener's payoff at every challenge: by claimant, rung, opener's hand and responder's hand.
class Showdowns {
 public:
  /// Throws TooLargeError if the table would not fit in memory.
  explicit Showdowns(const Round& round);

  [[nodiscard]] const std::vector<double>& payoffs() const { return payoffs_; }
  [[nodiscard]] std::size_t index(Player claimant, int rung, int opener, int responder) const {
    return (((((seat(claimant) * claims_) + rung) * openers_) + opener) * responders_) + responder;
  }

 private:
  std::size_t claims_;
  std::size_t openers_;
  std::size_t responders_;
  std::vector<double> payoffs_;
};

/// Every legal history of claims, level by level. Node 0 is the empty history, and a node's
/// children are consecutive and rise by rung.
struct PublicTree {
  /// Throws TooLargeError if the tree would not fit in memory.
  explicit PublicTree(const Ladder& ladder);

  std::vector<std::int32_t> parent{-1};
  std::vector<Rung> rung{kNoRung};
  std::vector<std::int8_t> depth{0};
  std::vector<std::int32_t> first_child;  ///< One more than there are nodes.
};

}  // namespace dudo
