#pragma once

#include <cstdint>
#include <vector>

#include "cfr/kernel_tables.hpp"
#include "dudo/strategy/tree.hpp"

namespace dudo::cfr {

/// How often the ranges make the claim of a spot true.
double chance_true(const Subgame& subgame, Spot spot);

/// The claims that a kept strategy confines itself to. Low claims act as passes, and each one that
/// both players may use doubles the tree.
struct Floor {
  std::int32_t rung = 0;
  /// One lower claim that the kept player may make at the root or the pass, or `kNoRung`. Made
  /// with any hand, it tells nothing, and forces the opponent to be the first to say something.
  std::int32_t blind = kNoRung;
  std::int32_t blind_was_tried = 0;

  /// A few rungs below where claims turn from likely to unlikely.
  static Floor first(const KernelTables& tables, Player kept);
  /// The one that a stored tree of the kept player keeps to, unless the first is lower.
  static Floor under(const Tree& stored, const KernelTables& tables, Player kept);
  /// The next, wider choice; this one again once nothing is left out.
  [[nodiscard]] Floor lowered(const Subgame& subgame, Player kept) const;

  /// The lowest opening that needs a node of its own.
  [[nodiscard]] int lowest() const { return blind == kNoRung ? rung : blind; }
  /// By rung: whether the floor lets it be played at the root or a pass, where it is legal.
  [[nodiscard]] std::vector<std::uint8_t> starts(const Round& round, bool blind_only) const;

  friend bool operator==(const Floor&, const Floor&) = default;
};

}  // namespace dudo::cfr
