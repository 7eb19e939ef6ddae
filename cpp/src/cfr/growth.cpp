#include "cfr/growth.hpp"

#include <algorithm>
#include <utility>

namespace dudo::cfr {

void absorb(GrowingTree& tree, const Tables& tables, std::span<float> mean_reach, Blend blend,
            float least_played) {
  constexpr float kLeastShare = 1e-3F;  // Of the hand's mix, to count as played.
  std::array<std::vector<float>, 2> arriving;
  for (const Player player : kPlayers) {
    const float* odds = tables.odds(player);
    arriving[seat(player)].assign(odds, odds + tables.round().hands(player).size());
  }
  std::vector<NodeId> parent_of(tree.size());
  NodeId loaded = 0;
  tree.for_each_node([&](NodeId node, NodeId parent, int depth) {
    parent_of[node] = parent;
    if (tree.entries_of(node).empty()) return;
    std::vector<float>& before = arriving[seat(player_after(depth - 1))];
    if (parent_of[parent] != loaded) {
      loaded = parent_of[parent];
      for (auto at = tree.nodes[loaded].first_entry; at != tree.nodes[loaded + 1].first_entry;
           ++at) {
        before[tree.entries[at].hand] = mean_reach[at];
      }
    }
    for (auto at = tree.nodes[node].first_entry; at != tree.nodes[node + 1].first_entry; ++at) {
      Entry& entry = tree.entries[at];
      if (mean_reach[at] < 0) mean_reach[at] = before[entry.hand] * entry.probability;
      const float reach = mean_reach[at];
      entry.recent += blend.recent * (reach - entry.recent);
      entry.average += blend.average * (reach - entry.average);
      const bool played = reach > std::max(least_played, kLeastShare * before[entry.hand]);
      entry.idle = played ? 0 : std::min(entry.idle + 1, UINT16_MAX - 1);
    }
  });
}

void Growth::reshape(GrowingTree& tree, const Tables& tables, const std::array<Prices, 2>& prices,
                     const Stopped& stopped) {
  row_.assign(tree.size(), kernels::kNoRow);
  for (const Player player : kPlayers) {
    if (prices[seat(player)].grows)
      find_wishes(tree, tables, player, prices[seat(player)], stopped);
    if (stopped()) return;
  }
  rebuild(tree, tables, prices);
  std::swap(tree, next_);
}

void Growth::find_wishes(const GrowingTree& tree, const Tables& tables, Player player,
                         const Prices& prices, const Stopped& stopped) {
  const std::size_t width = tables.padded_hands(player);
  std::size_t rows = 1;
  tree.for_each_node([&](NodeId node, NodeId /*parent*/, int depth) {
    rows += player_after(depth) == player && !tree.entries_of(node).empty() ? 1 : 0;
  });
  auto& wishes = wishes_[seat(player)];
  if (wishes.size() < rows * width) wishes = std::vector<std::uint8_t>(rows * width * 5 / 4);

  const int claims = tables.round().ladder().size() + 1;
  std::vector<float> scratch((1 + (std::size_t{kernels::kPricingVectors} * (claims + 1))) * width);
  const kernels::Side own = tables.side(player);
  const kernels::Side theirs = tables.side(other(player));
  DUDO_KERNELS(pricing).find_wishes(
      {.own = &own,
       .theirs = &theirs,
       .nodes = tree.nodes.data(),
       .entries = tree.entries.data(),
       .opens = player == Player::kOpener,
       .claims = claims,
       .may_start = prices.may_start.data(),
       .lowest_raise = prices.lowest_raise + 1,
       .odds = tables.odds(player),
       .padded_hands = static_cast<int>(width),
       .count_by_face = tables.count_by_face(player),
       .entry_price = prices.entry,
       .node_factor = prices.node_factor,
       .least_reach = prices.least_reach,
       .scratch = scratch.data(),
       .row = row_.data(),
       .wishes = wishes.data(),
       .stopped = [](const void* context) { return (*static_cast<const Stopped*>(context))(); },
       .context = &stopped});
}

}  // namespace dudo::cfr
