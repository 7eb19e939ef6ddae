#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "dudo/support/parallel.hpp"

namespace dudo {

/// Threads that share loops too short and frequent for `run_parallel`. Several callers may have a
/// loop open at once, and a thread with nothing else to do joins any of them.
class ThreadPool {
 public:
  /// No two threads in one loop have the same `place`, which is below `size()`.
  using Work = std::function<void(std::size_t task, int place)>;

  /// Of `threads` in all, `callers` exist already. The rest start when a loop first needs them.
  explicit ThreadPool(int threads = 1, int callers = 1)
      : size_(threads), unstarted_(threads - callers) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] int size() const { return size_; }

  /// Does each task once, and polls between this thread's. After an exception no more begin, and it
  /// is rethrown here. Tasks may not open loops.
  void for_each(std::size_t tasks, const Work& work, const Poll& poll = {});

  /// Lends this thread to one loop, if there is one before `is_needed` or a few milliseconds.
  void help(const std::function<bool()>& is_needed);
  /// Has the threads in `help` ask `is_needed` again.
  void wake();

 private:
  struct Loop;

  void start_threads();
  [[nodiscard]] Loop* unfinished() const;
  void drain(Loop& loop, int place, const Poll& poll);

  int size_;
  int unstarted_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<unsigned> changes_ = 0;
  std::atomic<bool> closing_ = false;
  std::vector<Loop*> loops_;
  std::vector<std::thread> threads_;
};

}  // namespace dudo
