#pragma once

#include <limits>

#include "cfr/engine.hpp"
#include "cfr/floor.hpp"

namespace dudo::cfr {

/// When a run explores, settles, certifies and lowers its floor. It goes by work done alone.
///
/// A run works in cycles of growing length. While it *explores*, both players add entries, and the
/// kept one's trials of new claims spoil its average. While it *settles*, only the adversary adds
/// any: the trials die out, the live tree shrinks, and the bound tightens severalfold.
struct Schedule {
  static constexpr double kNothing = -std::numeric_limits<double>::infinity();

  double iterations = 0;  ///< On this floor.
  double explored = 0;    ///< Those spent exploring, which set the price.
  double work = 0;
  double cycle_work = 0;
  double cycles = 0;  ///< How far this one explores: as if so many had grown from the first.
  double cycles_at_floor = 0;
  double settling_from = 0;  ///< The cycle's work when it began to settle; 0 while it explores.
  double certified_at = 0;
  double value = 0;              ///< Of recent play, for the opener.
  double last_worth = kNothing;  ///< The same for the kept player, at the end of the last cycle.
  double secured = kNothing;     ///< By this cycle's best average, for the kept player.
  double began_at = 0;  ///< The iterations explored before this cycle. A checkpoint leaves it out.

  /// What the next cycle is planned from.
  struct Aims {
    double their_bound;  ///< The most that the other player is proved to secure.
    double their_worth;  ///< The other run's `worth`.
    double wanted_gap;
    double work_left;
    double below_floor;  ///< As `Run::openings_below_floor` has it.
    bool may_lower_floor;
  };
  struct Plan {
    Floor floor;
    double explored;
    double work;
    bool meets_target;
  };

  /// That of a run which begins from a strategy with this error, in payoffs from -1 to 1.
  static Schedule after_start(double error);

  [[nodiscard]] bool settling() const { return settling_from > 0; }
  [[nodiscard]] bool is_first_cycle() const { return work == cycle_work; }
  [[nodiscard]] bool is_subgame_start(const Subgame& subgame) const {
    return is_first_cycle() && !subgame.is_whole();
  }
  /// What a new entry must gain.
  [[nodiscard]] double price(const Subgame& subgame) const;
  /// By seat. The adversary's floor is the tree's, below which its moves are passes.
  [[nodiscard]] std::array<Prices, 2> prices(const KernelTables& tables, Player kept, Floor floor,
                                             int passes_below) const;

  [[nodiscard]] EpochPlan next_epoch(const Subgame& subgame, Player kept) const;
  void count(Player kept, const EpochPlan& epoch_plan, const EpochResult& result);

  [[nodiscard]] bool certificate_is_due() const;
  void count_certificate(double newly_secured);

  /// The `target` is in payoffs from -1 to 1.
  [[nodiscard]] bool should_settle(double work_left, double target) const;
  void settle() { settling_from = certified_at = cycle_work; }
  /// The work of settling, as a share of the cycle's exploring.
  [[nodiscard]] double settling_share() const;
  [[nodiscard]] bool has_settled() const;
  [[nodiscard]] bool should_start_cycle(double work_left) const {
    return has_settled() && work_left > kTuning.cycles.shortest_last * cycle_work;
  }
  /// Whether so little is left that this cycle must be the last, and end sooner than planned.
  [[nodiscard]] bool is_cut_short_by(double work_left) const;

  /// What play is worth to the kept player, which is about what the floor allows.
  [[nodiscard]] double worth(Player kept) const;

  [[nodiscard]] Plan plan(const Subgame& subgame, Player kept, Floor floor, const Aims& aims) const;
  void start_cycle(Player kept, double until);
  /// Starts this cycle again, on another floor.
  void change_floor();

 private:
  /// The value of `explored` at which this cycle is to settle.
  [[nodiscard]] double to_explore() const;
  [[nodiscard]] double own_value(Player kept) const {
    return kept == Player::kOpener ? value : -value;
  }
};

}  // namespace dudo::cfr
