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
  double cycles = 0;  ///< Those that kept their floor, each of which lengthened the next.
  double cycles_at_floor = 0;
  double settling_from = 0;  ///< The cycle's work when it began to settle; 0 while it explores.
  double certified_at = 0;
  double value = 0;              ///< Of recent play while exploring, for the opener.
  double last_worth = kNothing;  ///< The same for the kept player, at the end of the last cycle.
  double secured = kNothing;     ///< By this cycle's best average, for the kept player.
  // A checkpoint leaves these two out, as they serve one target.
  double settled_at = 0;  ///< The iterations explored when the last cycle settled.
  bool is_short = false;  ///< Whether this cycle settled early, with the target in reach.

  [[nodiscard]] bool settling() const { return settling_from > 0; }
  [[nodiscard]] bool is_first_cycle() const { return work == cycle_work; }
  [[nodiscard]] bool is_brief(const Subgame& subgame) const {
    return is_first_cycle() && !subgame.is_whole();
  }
  /// What a new entry must gain.
  [[nodiscard]] double price(const Subgame& subgame) const;

  [[nodiscard]] Stretch next_stretch(const Subgame& subgame) const;
  void count(const Stretch& stretch, const StretchResult& result);

  [[nodiscard]] bool certificate_is_due() const;
  void count_certificate(double newly_secured);

  [[nodiscard]] bool should_settle(double work_left) const;
  /// Whether a short cycle has explored enough to close a gap that is `shortfall` times its target.
  [[nodiscard]] bool should_settle_early(double shortfall) const;
  void settle(bool early);
  /// The work of settling, as a share of the cycle's exploring.
  [[nodiscard]] double settling_share() const;
  [[nodiscard]] bool has_settled() const;
  [[nodiscard]] bool should_start_cycle(double work_left) const {
    return has_settled() && work_left > cycle_work;
  }
  /// Whether so little is left that this cycle must be the last, and end sooner than planned.
  [[nodiscard]] bool is_cut_short_by(double work_left) const;

  /// Starts a cycle, and gives its floor: `floor` again, or the next lower if that holds it
  /// back. `gap` is between the best bounds.
  Floor start_cycle(const Subgame& subgame, Player kept, Floor floor, bool may_lower, double gap);
};

}  // namespace dudo::cfr
