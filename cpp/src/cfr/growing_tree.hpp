#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "dudo/strategy/tree.hpp"
#include "kernels/pricing.hpp"

namespace dudo::cfr {

using kernels::Entry;
using kernels::Node;

class KernelTables;

inline constexpr Spots::Move kNoMove{.rung = kNoRung, .to = kStart};
/// In place of an entry's idle epochs: the initial tree holds it, so it never goes.
inline constexpr std::uint16_t kHeld = UINT16_MAX;

constexpr std::uint16_t step_of(int rung) { return static_cast<std::uint16_t>(rung + 1); }
constexpr Rung rung_of(unsigned step) { return static_cast<Rung>(step - 1); }

inline Entry new_entry(std::size_t hand, float probability, float reach) {
  return {.regret = 0,
          .challenge_regret = 0,
          .probability = probability,
          .recent = reach,
          .average = reach,
          .hand = static_cast<std::uint16_t>(hand),
          .idle = 0};
}

/// The restricted game that both players of a run share. A node has entries for the hands that may
/// make its claim, in rising order, and they are among those of the same player's previous claim.
/// Every other hand challenges. A node with no entries stays for the answers stored below it.
struct GrowingTree {
  std::vector<Node> nodes;  ///< With one more at the end, to close the last one's ranges.
  std::vector<Entry> entries;
  int floor = 0;  ///< The adversary's moves below this rung are passes, unless forced.

  /// The least tree in which both can play: every hand opens at the floor, and answers each pass
  /// (there are some when the kept player can meet a lower claim) as low as it may.
  /// It also has all of the forced play.
  static GrowingTree initial(const KernelTables& tables, Player kept, int floor);
  /// Every legal history of up to so many claims, with uniform play.
  static GrowingTree shallow(const Round& round, int claims);

  /// Appends a node at which every hand in `odds` has the same probability and own reach.
  void add_node(NodeId first_child, Spots::Move move, std::span<const double> odds = {},
                float probability = 1, float reach = 1);

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes.size() - 1); }
  [[nodiscard]] auto children(NodeId node) const {
    return std::views::iota(nodes[node].first_child, nodes[node + 1].first_child);
  }
  [[nodiscard]] std::span<const Entry> entries_of(NodeId node) const {
    return {entries.data() + nodes[node].first_entry, entries.data() + nodes[node + 1].first_entry};
  }
  /// The entries of all of a node's children.
  [[nodiscard]] std::span<const Entry> entries_below(NodeId node) const {
    return {entries.data() + nodes[nodes[node].first_child].first_entry,
            entries.data() + nodes[nodes[node + 1].first_child].first_entry};
  }

  /// How many entries all of a node's descendants have.
  [[nodiscard]] std::size_t size_below(NodeId node) const;

  /// Calls `visit(node, parent, depth)` level by level. The root is its own parent.
  template <class Visit>
  void for_each_node(Visit visit) const {
    visit(NodeId{0}, NodeId{0}, 0);
    int depth = 1;
    NodeId level_end = 1;
    for (NodeId parent = 0; parent < size(); ++parent) {
      if (parent == level_end) {
        ++depth;
        level_end = nodes[parent].first_child;
      }
      for (const NodeId child : children(parent)) visit(child, parent, depth);
    }
  }
};

}  // namespace dudo::cfr
