#include "evaluate/twins.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>

namespace dudo {
namespace {

bool never_challenges(const Tree& tree, NodeId node, int hands) {
  std::vector<double> claimed(hands);
  for (const NodeId child : tree.children(node)) {
    for (const auto entry : tree.entries(child))
      claimed[tree.hand[entry]] += tree.probability[entry];
  }
  return std::ranges::min(claimed) >= 1 - kNegligible;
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

std::vector<Rung> find_twins(const Subgame& subgame, const Tree& opposing, bool with_copies) {
  const Spots& spots = subgame.round().spots();
  const int hands = subgame.round().hands(other(subgame.mover())).size();
  const NodeId start = opposing.find(subgame.history());
  const auto are_twins = [&](Spots::Move first, Spots::Move second) {
    const NodeId left = opposing.child(start, first.rung);
    const NodeId right = opposing.child(start, second.rung);
    if (left == right) return true;
    const auto leads_alike = [&](NodeId raise) {
      return spots.after(first.to, opposing.rung[raise]) ==
             spots.after(second.to, opposing.rung[raise]);
    };
    return with_copies && std::ranges::all_of(opposing.children(left), leads_alike) &&
           have_equal_subtrees(opposing, left, right) && never_challenges(opposing, left, hands);
  };

  std::vector<Rung> twins(spots.calza_rung() + 1, kNoRung);
  std::vector<Spots::Move> distinct;
  for (const Spots::Move move : spots.moves(subgame.spot())) {
    if (opposing.child(start, move.rung) == kNoNode) continue;
    const auto twin =
        std::ranges::find_if(distinct, [&](auto low) { return are_twins(low, move); });
    if (twin == distinct.end()) {
      distinct.push_back(move);
    } else {
      twins[move.rung] = twin->rung;
    }
  }
  return twins;
}

}  // namespace dudo
