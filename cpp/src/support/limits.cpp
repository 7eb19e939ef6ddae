#include "dudo/support/limits.hpp"

#include <array>

#include "dudo/support/error.hpp"

namespace dudo {

void Limits::validate() const {
  const auto check = [](const char* name, double value) {
    if (value >= 0) return;
    throw InputError(std::string(name) + " must not be negative, not " + std::to_string(value));
  };
  check("the target", target);
  check("the time limit", time_limit);
  check("the threads", threads);
  check("the work", work);
}

std::string to_string(StoppedBy reason) {
  constexpr std::array kNames{"target", "time", "memory", "iterations", "interrupt"};
  return kNames.at(static_cast<std::size_t>(reason));
}

}  // namespace dudo
