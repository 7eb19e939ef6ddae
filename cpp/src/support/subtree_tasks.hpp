#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include "support/thread_pool.hpp"

namespace dudo {

/// Shares out a depth-first walk whose path depends only on what it carries down. The top of the
/// tree is walked twice: to hand out the subtrees below it, and to take up their results in the
/// same order. So every sum has the bits that one thread would give it.
template <class Task>
class SubtreeTasks {
 public:
  /// `size` is that of the whole tree, in entries.
  SubtreeTasks(ThreadPool& pool, std::size_t size)
      : pool_(pool),
        largest_(std::max(size / (kPerThread * pool.size()), kLeastWorthSharing)),
        is_worthwhile_(pool.size() > 1 && size > 2 * largest_) {}

  [[nodiscard]] bool is_worthwhile() const { return is_worthwhile_; }
  [[nodiscard]] bool takes(std::size_t size) const { return size <= largest_; }

  /// The task for the next subtree. In the first walk it is made, and is not yet done.
  template <class Make>
  const Task& next(std::size_t size, Make make) {
    if (taken_ == tasks_.size()) {
      tasks_.push_back(make());
      sizes_.push_back(size);
    }
    return tasks_[taken_++];
  }

  /// Calls `work(subtree, place)` for each, between the two walks.
  template <class Work>
  void run(Work work, const Poll& poll) {
    std::vector<std::size_t> order(tasks_.size());
    std::iota(order.begin(), order.end(), 0);
    // The largest first, so that the threads end together.
    std::ranges::sort(order, std::greater(), [&](std::size_t at) { return sizes_[at]; });
    pool_.for_each(
        order.size(), [&](std::size_t task, int place) { work(tasks_[order[task]], place); }, poll);
    taken_ = 0;
  }

 private:
  static constexpr std::size_t kPerThread = 6;
  static constexpr std::size_t kLeastWorthSharing = 10'000;

  ThreadPool& pool_;
  std::size_t largest_;
  bool is_worthwhile_;
  std::vector<Task> tasks_;
  std::vector<std::size_t> sizes_;
  std::size_t taken_ = 0;
};

}  // namespace dudo
