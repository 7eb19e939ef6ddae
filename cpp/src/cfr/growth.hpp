#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cfr/growing_tree.hpp"
#include "cfr/tables.hpp"

namespace dudo::cfr {

/// How far an epoch moves each running mean toward its own.
struct Blend {
  float recent;
  float average;
};

/// Folds an epoch's mean reach into the entries. It is negative for those that were not live,
/// whose owners kept playing their last mix.
void absorb(GrowingTree& tree, const Tables& tables, std::span<float> mean_reach, Blend blend,
            float least_played);

/// What one player's new entries must gain, and when old ones go. See `kernels::Pricing`.
struct Prices {
  bool grows;
  float entry;
  float node_factor;
  float least_reach;
  int idle_epochs;    ///< An entry goes once it has been idle this long,
  float stale_share;  ///< unless it still has this share of its information set's average.
  std::vector<std::uint8_t> may_start;
  int lowest_raise;
};

/// Reshapes the tree between epochs: column generation, with the dense best response as its oracle.
class Growth {
 public:
  /// Leaves the tree as it was if `stopped`.
  void reshape(GrowingTree& tree, const Tables& tables, const std::array<Prices, 2>& prices,
               const Stopped& stopped);

 private:
  void find_wishes(const GrowingTree& tree, const Tables& tables, Player player,
                   const Prices& prices, const Stopped& stopped);
  void rebuild(const GrowingTree& tree, const Tables& tables, const std::array<Prices, 2>& prices);

  std::vector<std::uint32_t> row_;
  std::array<std::vector<std::uint8_t>, 2> wishes_;
  GrowingTree next_;
};

}  // namespace dudo::cfr
