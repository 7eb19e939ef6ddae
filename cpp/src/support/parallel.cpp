#include "dudo/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <sched.h>
#include <unistd.h>
#endif

#include "dudo/support/error.hpp"

namespace dudo {

int available_threads() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::uint64_t physical_memory() {
#ifdef _WIN32
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof(status);
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
#else
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
#endif
}

void run_parallel(std::uint64_t tasks, int threads,
                  const std::function<void(std::uint64_t task, int thread)>& work,
                  const Poll& poll) {
  using Clock = std::chrono::steady_clock;
  constexpr auto kPollInterval = std::chrono::milliseconds(50);
  if (threads < 1) throw InputError("threads must be at least 1, not " + std::to_string(threads));

  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::uint64_t> done = 0;
  std::atomic<bool> failed = false;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  std::uint64_t failed_task = tasks;

  const auto drain = [&](int thread) {
    auto last_poll = Clock::now();
    while (!failed) {
      const std::uint64_t task = next++;
      if (task >= tasks) return;
      try {
        work(task, thread);
        ++done;
        if (thread == 0 && poll && Clock::now() - last_poll >= kPollInterval) {
          poll(done);
          last_poll = Clock::now();
        }
      } catch (...) {
        const std::scoped_lock lock(failure_mutex);
        failed = true;
        if (task < failed_task) {
          failed_task = task;
          failure = std::current_exception();
        }
      }
    }
  };
  std::vector<std::thread> helpers;
  try {
    for (int thread = 1; thread < threads && std::cmp_less(thread, tasks); ++thread) {
      helpers.emplace_back(drain, thread);
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the others take its share.
  }
  drain(0);
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace dudo
