#pragma once

#include <cstdint>
#include <functional>

namespace dudo {

/// Called now and then during a long call, on the caller's thread, with the units of work done
/// (0 where work has no units). Throwing from it abandons the call. It may be empty.
using Poll = std::function<void(std::uint64_t done)>;

/// The cores that this process may use.
int available_threads();

/// The bytes of memory that the machine has.
std::uint64_t physical_memory();

/// Runs `work(task, thread)` for each task in [0, tasks), on threads that end with the call.
/// Tasks start in order and should be short: `poll` runs between those of the calling thread,
/// about twenty times a second. If tasks throw, the lowest-numbered one's exception is rethrown.
void run_parallel(std::uint64_t tasks, int threads,
                  const std::function<void(std::uint64_t task, int thread)>& work,
                  const Poll& poll = {});

}  // namespace dudo
