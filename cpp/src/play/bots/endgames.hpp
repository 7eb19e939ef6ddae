#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "dudo/play/equilibrium.hpp"

namespace dudo {

/// For a bot that learns the rules only at the table: an `EquilibriumBot` for each rules that it
/// meets. Any number of threads may use it.
class Endgames {
 public:
  /// It may give null.
  using Make = std::function<std::unique_ptr<EquilibriumBot>(const Rules& rules)>;

  explicit Endgames(Make make) : make_(std::move(make)) {}

  [[nodiscard]] const EquilibriumBot* under(const Rules& rules) const {
    if (const Known* known = find(rules)) return known->bot.get();
    const std::scoped_lock lock(adding_);
    if (find(rules) == nullptr) {
      known_.push_back({.rules = rules, .bot = make_(rules), .earlier = latest_});
      latest_ = &known_.back();
    }
    return find(rules)->bot.get();
  }

 private:
  struct Known {
    Rules rules;
    std::unique_ptr<EquilibriumBot> bot;
    const Known* earlier;
  };

  [[nodiscard]] const Known* find(const Rules& rules) const {
    const Known* known = latest_;
    while (known != nullptr && known->rules != rules) known = known->earlier;
    return known;
  }

  Make make_;
  mutable std::mutex adding_;
  mutable std::list<Known> known_;
  mutable std::atomic<const Known*> latest_ = nullptr;  // So that a decision takes no lock.
};

}  // namespace dudo
