#pragma once

#include <array>

#include "network/hand_table.hpp"

namespace dudo::network {

/// In each of 16 lanes, the distribution of a sum of independent hands' counts.
class CountSums {
 public:
  // NOLINTNEXTLINE(*-member-init): only the totals up to `most()` are read.
  CountSums() { odds_[0].fill(1); }
  // NOLINTNEXTLINE(*-member-init)
  CountSums(const CountSums& other) : most_(other.most_) {
    std::copy_n(other.odds_.begin(), most_ + 1, odds_.begin());
  }
  CountSums& operator=(const CountSums&) = delete;

  void add(const CountLanes& counts, int dice) {
    DUDO_KERNELS(hand_play).convolve(odds_[0].data(), most_, counts[0].data(), dice);
    most_ += dice;
  }

  [[nodiscard]] int most() const { return most_; }
  [[nodiscard]] const Lanes& exactly(int total) const { return odds_[total]; }

  /// Makes ready for `at_least`, after which nothing else may be asked.
  void accumulate() {
    for (int total = most_; total > 0; --total) {
      for (std::size_t lane = 0; lane < odds_[0].size(); ++lane) {
        odds_[total - 1][lane] += odds_[total][lane];
      }
    }
  }
  [[nodiscard]] float at_least(int total, int lane) const {
    return total > most_ ? 0 : odds_[std::max(total, 0)][lane];
  }

 private:
  int most_ = 0;
  alignas(kCacheLine) std::array<Lanes, (kMaxPlayers * (kernels::kCountTerms - 1)) + 1> odds_;
};

}  // namespace dudo::network
