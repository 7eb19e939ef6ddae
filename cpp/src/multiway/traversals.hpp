#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "dudo/support/parallel.hpp"
#include "multiway/walk.hpp"

namespace dudo::multiway {

/// Which strategy the tree's masses and sums describe.
enum class Play : std::uint8_t { kCurrent, kAverage };

/// The two traversals of CFR. Subtrees go to threads, and the result is the same for any number.
class Traversals {
 public:
  Traversals(int most_threads, const Poll& poll) : most_threads_(most_threads), poll_(poll) {}

  [[nodiscard]] int threads() const { return static_cast<int>(scratch_.size()); }
  void use_threads(int wanted) { scratch_.resize(std::clamp(wanted, 1, most_threads_)); }
  void in_parallel(std::size_t tasks, const std::function<void(std::uint64_t, int)>& work) const {
    run_parallel(tasks, threads(), work, poll_);
  }

  /// Updates one seat's regrets against the others' reach.
  void update(const KernelTables& tables, Node& root, Seat seat, kernels::DenseRegretRule rule);
  /// Sets one seat's reach throughout the tree. Current play adds `weight` times it to the average.
  void propagate_reach(const KernelTables& tables, Node& root, Seat seat, Play play,
                       float weight = 0);

 private:
  int most_threads_;
  const Poll& poll_;
  std::vector<Scratch> scratch_{1};  // By thread.
};

}  // namespace dudo::multiway
