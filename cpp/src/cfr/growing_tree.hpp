#pragma once

#include <cstdint>
#include <functional>
#include <ranges>
#include <span>
#include <vector>

#include "dudo/strategy/tree.hpp"
#include "kernels/pricing.hpp"

namespace dudo::cfr {

using kernels::Entry;
using kernels::Node;

/// Asked often during long steps. It may be called from any thread.
using Stopped = std::function<bool()>;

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
  int floor = 0;  ///< The lowest opening that has a node of its own.

  /// The least tree in which both can play: every hand opens at the floor, and answers the pass
  /// (which exists when the responder is kept, and can meet a lower opening) with that claim.
  static GrowingTree seed(const Round& round, Player kept, int floor);

  /// Appends a node at which every hand in `odds` has the same probability and own reach.
  void add_node(NodeId first_child, int rung, std::span<const double> odds = {},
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
  [[nodiscard]] bool has_pass() const { return nodes[1].claim == 0; }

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

/// How an average strategy becomes a stored one.
struct Rounding {
  int bits;            ///< Probabilities are multiples of 2^-bits.
  double least_reach;  ///< Entries reached less often, with the odds of the hand, are left out.
};

/// The average strategy of `player`.
Tree average_strategy(const GrowingTree& tree, const Round& round, Player player,
                      Rounding rounding);

}  // namespace dudo::cfr
