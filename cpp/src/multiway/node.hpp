#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "multiway/kernel_tables.hpp"
#include "support/aligned.hpp"

namespace dudo::multiway {

inline constexpr std::size_t kRowsPerAction = 3;

/// A history in the one tree that all seats share. The seat to move has an action for each child,
/// after one for the challenge if it may make that. With no children it challenges, and has no
/// rows.
struct Node {
  Rung rung = kNoRung;  ///< `kNoRung` at the root and at a pass.
  Spot spot = kStart;
  std::uint16_t age = 0;       ///< In epochs.
  float mass = 0;              ///< The reach, over all hands, of the seat whose move led here,
  float challenging = 0;       ///< and that of the next seat's challenge.
  std::vector<Node> children;  ///< By rising rung.
  Floats rows;                 ///< Every action's regrets, then their averages, and then their mix.
  /// By action and tally, the mover's reach by count. It is stale where that reach is zero, and
  /// under the tallies that no showdown needs.
  std::vector<CountTable> sums;

  [[nodiscard]] bool may_challenge() const { return rung != kNoRung; }
  /// The action of the first child.
  [[nodiscard]] int first_move() const { return may_challenge() ? 1 : 0; }
  [[nodiscard]] int actions() const { return first_move() + static_cast<int>(children.size()); }
  [[nodiscard]] kernels::Turn turn() {
    const std::size_t size = rows.size() / kRowsPerAction;
    return {.regrets = rows.data(),
            .averages = rows.data() + size,
            .mix = rows.data() + (2 * size),
            .actions = actions()};
  }
};

/// The seat to move at a node, and every seat's reach there.
struct Place {
  Seat mover = 0;
  int depth = 0;
  bool passed = false;  ///< Whether the round began with a pass.
  Sums sums{};
  std::array<float, kMaxMultiwayPlayers> masses{};

  static Place start(const KernelTables& tables) {
    Place place{.sums = tables.priors()};
    place.masses.fill(1);
    return place;
  }

  /// At one of the children of `node`.
  [[nodiscard]] Place after(const KernelTables& tables, const Node& node, int child) const {
    Place next = *this;
    next.sums[mover] =
        &node.sums[static_cast<std::size_t>(node.first_move() + child) * tables.tallies()];
    next.masses[mover] = node.children[child].mass;
    next.mover = tables.next(mover);
    ++next.depth;
    next.passed = passed || !node.children[child].may_challenge();
    return next;
  }

  /// The chance that the seats other than this one play to get here.
  [[nodiscard]] float mass_without(Seat seat) const {
    float product = 1;
    for (Seat other = 0; other < kMaxMultiwayPlayers; ++other)
      product *= other == seat ? 1 : masses[other];
    return product;
  }
};

}  // namespace dudo::multiway
