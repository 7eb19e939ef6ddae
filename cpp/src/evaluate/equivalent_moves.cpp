#include "evaluate/equivalent_moves.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>

namespace dudo {
namespace {

bool never_challenges(const Tree& tree, NodeId node, const Range& range) {
  Range part = range;
  double claimed = 0;
  for (const NodeId child : tree.children(node)) {
    part.take_part(range, tree.hands_at(child), tree.probabilities_at(child));
    claimed += part.total();
  }
  return claimed >= (1 - kNegligible) * range.total();
}

/// Compares them level by level, since each level of a subtree is a run of nodes.
bool have_equal_subtrees(const Tree& tree, NodeId left, NodeId right) {
  const auto equal = [](const auto& values, std::size_t first, std::size_t second, auto size) {
    return std::ranges::equal(std::span(values).subspan(first, size),
                              std::span(values).subspan(second, size));
  };
  const auto equal_steps = [&](const std::vector<std::uint32_t>& firsts, NodeId size) {
    return std::ranges::all_of(std::views::iota(NodeId{1}, size + 1), [&](NodeId at) {
      return firsts[left + at] - firsts[left] == firsts[right + at] - firsts[right];
    });
  };
  for (NodeId size = 1; size > 0;) {
    if (!equal_steps(tree.first_child, size)) return false;
    size = tree.first_child[left + size] - tree.first_child[left];
    left = tree.first_child[left];
    right = tree.first_child[right];
    if (!equal(tree.rung, left, right, size) || !equal_steps(tree.first_entry, size)) return false;
    const std::uint32_t entries = tree.first_entry[left + size] - tree.first_entry[left];
    if (!equal(tree.hand, tree.first_entry[left], tree.first_entry[right], entries) ||
        !equal(tree.probability, tree.first_entry[left], tree.first_entry[right], entries)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Rung> find_equivalent_moves(const Spots& spots, std::span<const Spots::Move> moves,
                                        const Tree& opposing, NodeId node, const Range& theirs,
                                        bool with_copies) {
  const auto are_equivalent = [&](Spots::Move first, Spots::Move second) {
    const NodeId left = opposing.child(node, first.rung);
    const NodeId right = opposing.child(node, second.rung);
    if (left == right) return true;
    const auto leads_alike = [&](NodeId raise) {
      return spots.after(first.to, opposing.rung[raise]) ==
             spots.after(second.to, opposing.rung[raise]);
    };
    return with_copies && std::ranges::all_of(opposing.children(left), leads_alike) &&
           have_equal_subtrees(opposing, left, right) && never_challenges(opposing, left, theirs);
  };

  std::vector<Rung> equivalents(spots.calza_rung() + 1, kNoRung);
  std::vector<Spots::Move> distinct;
  for (const Spots::Move move : moves) {
    const auto equivalent =
        std::ranges::find_if(distinct, [&](auto low) { return are_equivalent(low, move); });
    if (equivalent == distinct.end()) {
      distinct.push_back(move);
    } else {
      equivalents[move.rung] = equivalent->rung;
    }
  }
  return equivalents;
}

}  // namespace dudo
