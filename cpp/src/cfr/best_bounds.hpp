#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "cfr/kernel_tables.hpp"
#include "dudo/strategy/tree.hpp"
#include "dudo/support/limits.hpp"
#include "support/thread_pool.hpp"

namespace dudo::cfr {

/// One for each bound, numbered by the seat that it keeps.
inline constexpr int kRuns = 2;

/// A tree, and what an exact best response proves that it secures for its owner.
struct CertifiedTree {
  /// Throws InputError if the tree breaks a pin.
  CertifiedTree(const KernelTables& tables, Player player, Tree made, ThreadPool& pool,
                const Poll& poll = {});

  Player owner;
  std::shared_ptr<const Tree> tree;
  double secured;
};

/// What a run has to show for a step.
struct StepReport {
  int iterations;
  double work;
  double worth;  ///< Of its play, to the kept player.
  std::optional<CertifiedTree> certified = {};
};

/// The best certified trees, and all that runs know of each other. Any thread may use it.
///
/// A result is dated by the work that its run had done, and counts only once every run has got that
/// far. So the trees that meet the target are the same however the threads happen to be timed.
class BestBounds {
 public:
  struct RunTotals {
    std::uint64_t iterations = 0;
    double work = 0;
    bool open = true;
  };

  /// Counts a tree at once. Only while no run is at work.
  void offer(const CertifiedTree& certified);
  /// Lets the runs work toward a target.
  void open(double target);
  void post(int run, StepReport report);
  /// The others stop waiting for this run.
  void close(int run);

  /// The bounds as they stood at some work, or nothing if a run is not there yet.
  [[nodiscard]] std::optional<Bounds> bounds_at(double work) const;
  /// What a run's play was worth by then; minus infinity before its first step.
  [[nodiscard]] double worth_at(int run, double work) const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] bool target_is_met() const;
  [[nodiscard]] Tree tree(Player owner) const;
  [[nodiscard]] RunTotals totals(int run) const;
  /// How far the slower run is; or, once a posted tree has met the target, how
  /// far its run then was.
  [[nodiscard]] RunTotals counted() const;

 private:
  [[nodiscard]] double slowest() const;
  void catch_up();
  void count(const CertifiedTree& certified, double work);

  mutable std::mutex mutex_;
  double target_ = 0;
  std::array<RunTotals, kRuns> totals_;
  std::multimap<std::pair<double, int>, std::pair<CertifiedTree, RunTotals>>
      early_;  // By work and run.
  std::optional<RunTotals> at_target_;
  std::array<std::optional<CertifiedTree>, 2> best_;
  std::vector<std::pair<double, Bounds>> history_;  // By work.
  std::array<std::map<double, double>, kRuns> worths_;
};

}  // namespace dudo::cfr
