#include "cfr/growing_tree.hpp"

#include <array>

#include "dudo/strategy/strategy.hpp"

namespace dudo::cfr {

GrowingTree GrowingTree::shallow(const Round& round, int claims) {
  struct Arrival {
    Player mover;
    std::array<float, 2> reach;
    int claims = 0;
  };
  GrowingTree tree;
  tree.add_node(1, kNoMove);
  std::vector<Arrival> arrivals{{.mover = Player::kOpener, .reach = {1, 1}}};
  for (NodeId node = 0; node < tree.nodes.size(); ++node) {
    tree.nodes[node].first_child = static_cast<NodeId>(tree.nodes.size());
    const auto spot = static_cast<Spot>(tree.nodes[node].spot);
    const auto chance = static_cast<float>(uniform_chance(round.spots(), spot));
    Arrival next = arrivals[node];
    if (next.claims++ == claims) continue;
    const auto odds = round.hands(next.mover).probabilities();
    const float reach = next.reach[seat(next.mover)] *= chance;
    next.mover = other(next.mover);
    for (const Spots::Move move : round.spots().moves(spot)) {
      tree.add_node(/*first_child=*/0, move, odds, chance, reach);  // Set when the loop gets there.
      arrivals.push_back(next);
    }
  }
  tree.add_node(static_cast<NodeId>(tree.nodes.size()), kNoMove);
  return tree;
}

std::size_t GrowingTree::size_below(NodeId node) const {
  std::size_t size = 0;
  for (NodeId first = node, end = node + 1; first != end;) {
    first = nodes[first].first_child;
    end = nodes[end].first_child;
    size += nodes[end].first_entry - nodes[first].first_entry;
  }
  return size;
}

void GrowingTree::add_node(NodeId first_child, Spots::Move move, std::span<const double> odds,
                           float probability, float reach) {
  nodes.push_back({.first_child = first_child,
                   .first_entry = static_cast<std::uint32_t>(entries.size()),
                   .step = step_of(move.rung),
                   .spot = static_cast<std::uint16_t>(move.to)});
  for (std::size_t hand = 0; hand < odds.size(); ++hand) {
    entries.push_back(new_entry(hand, probability, reach * static_cast<float>(odds[hand])));
  }
}

}  // namespace dudo::cfr
