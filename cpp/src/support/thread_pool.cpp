#include "support/thread_pool.hpp"

#include <algorithm>
#include <chrono>
#include <exception>

namespace dudo {
namespace {

/// Most waits are shorter than it takes to fall asleep and be woken.
template <class Predicate>
void spin_until(Predicate is_over) {
  constexpr int kSpins = 200;
  for (int spin = 0; spin < kSpins && !is_over(); ++spin) std::this_thread::yield();
}

}  // namespace

struct ThreadPool::Loop {
  const Work& work;
  std::size_t tasks;
  std::atomic<std::size_t> next = 0;
  int joined = 0;
  std::atomic<int> inside = 0;
  std::condition_variable emptied{};
  std::exception_ptr failure{};
};

ThreadPool::~ThreadPool() {
  closing_ = true;
  wake();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::for_each(std::size_t tasks, const Work& work, const Poll& poll) {
  Loop loop{.work = work, .tasks = tasks};
  const bool is_shared = size_ > 1 && tasks > 1;
  if (is_shared) {
    const std::scoped_lock lock(mutex_);
    start_threads();
    loops_.push_back(&loop);
    ++changes_;
    changed_.notify_all();
  }
  drain(loop, 0, poll);
  if (is_shared) {
    spin_until([&] { return loop.inside == 0; });
    std::unique_lock lock(mutex_);
    std::erase(loops_, &loop);
    loop.emptied.wait(lock, [&] { return loop.inside == 0; });
  }
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void ThreadPool::help(const std::function<bool()>& is_needed) {
  constexpr auto kLongestWait = std::chrono::milliseconds(5);
  const auto has_news = [&] { return unfinished() != nullptr || is_needed(); };
  std::unique_lock lock(mutex_);
  if (!has_news()) {
    const unsigned seen = changes_;
    lock.unlock();
    spin_until([&] { return changes_ != seen; });
    lock.lock();
    changed_.wait_for(lock, kLongestWait, has_news);
  }
  Loop* loop = unfinished();
  if (loop == nullptr || is_needed()) return;
  const int place = ++loop->joined;
  ++loop->inside;
  lock.unlock();
  drain(*loop, place, {});
  lock.lock();
  --loop->inside;
  loop->emptied.notify_one();
}

void ThreadPool::wake() {
  const std::scoped_lock lock(mutex_);
  ++changes_;
  changed_.notify_all();
}

void ThreadPool::start_threads() {
  try {
    for (; unstarted_ > 0; --unstarted_) {
      threads_.emplace_back([this] {
        while (!closing_) help([this] { return closing_.load(); });
      });
    }
  } catch (const std::exception&) {
    unstarted_ = 0;  // The others take their share.
  }
}

ThreadPool::Loop* ThreadPool::unfinished() const {
  const auto found = std::ranges::find_if(loops_, [](Loop* at) { return at->next < at->tasks; });
  return found == loops_.end() ? nullptr : *found;
}

void ThreadPool::drain(Loop& loop, int place, const Poll& poll) {
  try {
    for (std::size_t task = loop.next++; task < loop.tasks; task = loop.next++) {
      loop.work(task, place);
      if (poll) poll(0);
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    loop.next = loop.tasks;
    if (!loop.failure) loop.failure = std::current_exception();
  }
}

}  // namespace dudo
