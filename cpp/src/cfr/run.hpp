#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cfr/best_bounds.hpp"
#include "cfr/engine.hpp"
#include "cfr/floor.hpp"
#include "cfr/schedule.hpp"

namespace dudo::cfr {

/// What a run is told before each step.
struct StepBudget {
  std::uint64_t iterations_left;
  double work_left;
  /// The work that there seems to be time for. It differs from one solve to the next, so a run
  /// heeds it only when it has to hurry.
  double work_in_time;
  double memory_limit;
  Bounds bounds;
  double their_worth;  ///< What the other run's play is worth to the player that it keeps.
  double target;       ///< For their exploitability.
  bool may_lower_floor;
};

/// A search for one bound. It keeps one player's average strategy; the other is its adversary.
class Run {
 public:
  struct Step {
    StepReport report;
    bool clock_driven;  ///< Whether the clock had a say in it.
  };

  Run(const KernelTables& tables, Player kept, Floor floor);

  [[nodiscard]] Player kept() const { return kept_; }
  [[nodiscard]] const GrowingTree& tree() const { return engine_.tree(); }
  [[nodiscard]] bool has_begun() const { return schedule_.work > 0; }
  [[nodiscard]] double worth() const { return schedule_.worth(kept_); }

  /// Goes on from a strategy, in place of the initial tree. Its `error` is in payoffs from -1 to 1.
  void start_from(const Strategy& start, Floor floor, double error);

  /// Reshapes the tree, iterates on it, and certifies the average if that is due.
  Step step(const StepBudget& budget, ThreadPool& pool, const Poll& poll);
  /// Whether a memory limit allows no more steps.
  [[nodiscard]] bool is_full(double memory_limit) const;
  /// Certifies the average as it stands, if it has not been, in as little memory as it can.
  StepReport finish(ThreadPool& pool, const Poll& poll);

  [[nodiscard]] std::vector<std::uint32_t> save() const;
  void restore(std::span<const std::uint32_t> words);

 private:
  [[nodiscard]] double gap(Bounds others) const;
  CertifiedTree certify_average(bool finely, ThreadPool& pool, const Poll& poll);
  /// Gives whether the clock had a say.
  bool plan(const StepBudget& budget, double work_left, double time_left);
  void change_floor(Floor floor);
  /// How often the adversary opens below a responder's floor, which costs nothing otherwise. It is
  /// 1 where the floor binds at other turns too.
  [[nodiscard]] double openings_below_floor() const;

  const KernelTables& tables_;
  Player kept_;
  Floor floor_;
  Schedule schedule_;
  Engine engine_;
  double secured_ = Schedule::kNothing;  // By its best average so far.
  bool needs_reshaping_ = false;
  double cut_short_at_ = 0;  // The memory limit that cut this cycle's exploring short, if one did.
};

}  // namespace dudo::cfr
