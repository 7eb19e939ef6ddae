#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "cfr/best_tree.hpp"
#include "cfr/epoch.hpp"
#include "cfr/floor.hpp"
#include "cfr/growth.hpp"

namespace dudo::cfr {

/// An entry's share of the tree twice over, an epoch's arrays and the stored strategies.
inline constexpr double kBytesPerEntry = 140;

/// What a run is told before each step.
struct Outlook {
  double seconds_left;  ///< Of this run's own time.
  double memory_limit;
  double gap;  ///< Between the best lower and upper bounds.
  /// How many steps a stalled run lowers its floor: one for each run that seeks this bound, so
  /// that no two take the same floor, or none if the floor is forced.
  int floor_steps;
};

/// A search for one bound. It keeps one player's average strategy; the other is its adversary.
///
/// It works in cycles of growing length. While it *explores*, both players add entries, and the
/// kept one's trials of new claims spoil its average. While it *settles*, only the adversary adds
/// any: the trials die out, the live tree shrinks, and the bound tightens severalfold.
class Run {
 public:
  Run(const Tables& tables, BestTree& best, Floor floor);

  /// One epoch, any certificate that is due, and the reshaping of the tree. Returns false once the
  /// memory limit allows no more.
  bool step(const Outlook& outlook, const Stopped& stopped);
  [[nodiscard]] double seconds() const { return state_.seconds; }

  [[nodiscard]] std::vector<std::uint32_t> save() const;
  void restore(std::span<const std::uint32_t> words);

 private:
  static constexpr double kNothing = -std::numeric_limits<double>::infinity();

  /// All that a checkpoint holds beside the tree. Work is counted in entries visited.
  struct State {
    double iterations = 0;
    double explored = 0;  // The iterations spent exploring, which set the price.
    double seconds = 0;
    double cycle_seconds = 0;
    double cycle_work = 0;
    double cycles = 0;  // Those that kept their floor, each of which lengthened the next.
    double cycles_at_floor = 0;
    double settling_from = 0;  // The cycle's work when it began to settle; 0 while it explores.
    double certified_at = 0;
    double value = 0;              // Of recent play while exploring, for the opener.
    double last_worth = kNothing;  // The same for the kept player, at the end of the last cycle.
    double secured = kNothing;     // By this cycle's best average, for the kept player.
  };

  void restart(Floor floor);
  void iterate(const Stopped& stopped);
  [[nodiscard]] bool certificate_is_due() const;
  void certify_average(const Outlook& outlook, const Stopped& stopped);
  [[nodiscard]] bool should_settle(const Outlook& outlook) const;
  [[nodiscard]] bool has_settled() const;
  [[nodiscard]] Floor next_floor(double worth, const Outlook& outlook) const;
  void start_next_cycle(const Outlook& outlook);
  [[nodiscard]] double price() const;
  [[nodiscard]] std::array<Prices, 2> prices() const;
  [[nodiscard]] double bytes() const;
  [[nodiscard]] bool settling() const { return state_.settling_from > 0; }

  const Tables& tables_;
  BestTree& best_;
  Player kept_;
  Floor floor_;
  State state_;
  GrowingTree tree_;
  Epoch epoch_;
  Growth growth_;
  std::vector<float> mean_reach_;
  double step_seconds_ = 0;
  bool crowded_ = false;  // Whether memory cut this cycle's exploring short.
};

}  // namespace dudo::cfr
