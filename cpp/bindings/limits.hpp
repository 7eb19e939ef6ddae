#pragma once

// Limits and progress are plain tuples in Python, and a reason to stop is its word, so all pickle.

#include <string>
#include <tuple>

#include "bindings.hpp"
#include "dudo/support/limits.hpp"

namespace dudo::bindings {

using LimitFields = std::tuple<double, double, std::uint64_t, int, std::uint64_t, double>;
using ProgressFields = std::tuple<double, std::uint64_t, double, double, double>;

inline Limits limits_from(const LimitFields& fields) {
  const auto [target, time_limit, memory_limit, threads, iterations, work] = fields;
  return {target, time_limit, memory_limit, threads, iterations, work};
}

inline LimitFields fields_of(const Limits& limits) {
  const auto [target, time_limit, memory_limit, threads, iterations, work] = limits;
  return {target, time_limit, memory_limit, threads, iterations, work};
}

inline Progress progress_from(const ProgressFields& fields) {
  const auto [seconds, iterations, work, lower, upper] = fields;
  return {seconds, iterations, work, {lower, upper}};
}

inline ProgressFields fields_of(const Progress& progress) {
  const auto [seconds, iterations, work, bounds] = progress;
  return {seconds, iterations, work, bounds.lower, bounds.upper};
}

inline std::optional<std::string> word_for(std::optional<StoppedBy> reason) {
  return reason ? std::optional(to_string(*reason)) : std::nullopt;
}

inline StoppedBy reason_from(const std::string& word) {
  for (const auto reason :
       {StoppedBy::kTarget, StoppedBy::kTime, StoppedBy::kMemory, StoppedBy::kIterations}) {
    if (to_string(reason) == word) return reason;
  }
  return StoppedBy::kInterrupt;
}

}  // namespace dudo::bindings
