#pragma once

// When long work stops, and how far it has come. Every solver has `run(limits, poll)`, and a
// `progress()` that `poll` may ask.

#include <cstdint>
#include <limits>
#include <string>

namespace dudo {

/// Proved bounds on a value. For a game it is the opener's: what the opener's strategy is sure to
/// earn, and the most that the responder's can concede.
struct Bounds {
  double lower;
  double upper;

  [[nodiscard]] double exploitability() const { return (upper - lower) / 2; }
};

/// A solve stops at whichever of these comes first.
struct Limits {
  double target = 1e-3;                                  ///< Exploitability.
  double time_limit = 60;                                ///< Seconds; may be infinite.
  std::uint64_t memory_limit = std::uint64_t{8} << 30U;  ///< Bytes of the solver's own storage.
  int threads = 0;                                       ///< 0 is every core.
  std::uint64_t iterations = UINT64_MAX;                 ///< Of CFR, for each bound.
  /// Entries visited, for each bound: a measure of effort that is the same on every machine.
  double work = std::numeric_limits<double>::infinity();

  /// Throws InputError if a limit is negative or not a number.
  void validate() const;
};

/// `kIterations` also stands for the limit on work.
enum class StoppedBy : std::uint8_t { kTarget, kTime, kMemory, kIterations, kInterrupt };

/// "target", "time", "memory", "iterations" or "interrupt".
std::string to_string(StoppedBy reason);

struct Progress {
  double seconds = 0;
  std::uint64_t iterations = 0;
  double work = 0;
  Bounds bounds{};
};

}  // namespace dudo
