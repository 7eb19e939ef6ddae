#include "cfr/sketch.hpp"

#include <algorithm>
#include <cmath>

#include "cfr/epoch.hpp"
#include "cfr/floor.hpp"
#include "cfr/growth.hpp"

namespace dudo::cfr {
namespace {

constexpr double kMostEntries = 50'000;
constexpr int kEpochs = 20;
constexpr int kEpochLength = 16;
constexpr int kUncertifiedEpochs = 4;
// Discounted CFR (Brown and Sandholm, 2019), with a steeper average.
constexpr double kRegretPower = 1.5;
constexpr float kNegativeRegretDecay = 0.5F;
constexpr double kAveragePower = 5;

/// Every legal history, with uniform play.
GrowingTree whole_tree(const Round& round) {
  struct Arrival {
    Player mover;
    std::array<float, 2> reach;
  };
  const Ladder& ladder = round.ladder();
  GrowingTree tree{.nodes = {Node{}}, .entries = {}};
  std::vector<Arrival> arrivals{{.mover = Player::kOpener, .reach = {1, 1}}};
  for (NodeId node = 0; node < tree.nodes.size(); ++node) {
    tree.nodes[node].first_child = static_cast<NodeId>(tree.nodes.size());
    const int last = static_cast<int>(tree.nodes[node].claim) - 1;
    auto raises = std::views::iota(last + 1, ladder.size()) |
                  std::views::filter([&](int rung) { return ladder.may_follow(last, rung); });
    const float chance =
        1 / static_cast<float>(std::ranges::distance(raises) + (node == 0 ? 0 : 1));
    Arrival next = arrivals[node];
    const auto odds = round.hands(next.mover).probabilities();
    const float reach = next.reach[seat(next.mover)] *= chance;
    next.mover = other(next.mover);
    for (const int rung : raises) {
      tree.add_node(/*first_child=*/0, rung, odds, chance, reach);  // Set when the loop gets there.
      arrivals.push_back(next);
    }
  }
  tree.add_node(static_cast<NodeId>(tree.nodes.size()), kNoRung);
  return tree;
}

Prices prices(const Round& round, Player player) {
  return {.grows = true,
          .entry = 1e-5F,
          .node_factor = 2,
          .least_reach = 0.2F,
          .idle_epochs = 1,
          .stale_share = 0.003F,
          .may_start = Floor{}.starts(round, player, false),
          .lowest_raise = 0};
}

}  // namespace

void sketch(const Tables& tables, std::array<BestTree, 2>& best, const Stopped& stopped) {
  const Round& round = tables.round();
  const int hands =
      std::max(round.hands(Player::kOpener).size(), round.hands(Player::kResponder).size());
  if (std::ldexp(hands, round.ladder().size()) > kMostEntries) return;

  GrowingTree tree = whole_tree(round);
  const std::array both{prices(round, Player::kOpener), prices(round, Player::kResponder)};
  Epoch epoch;
  Growth growth;
  std::vector<float> mean_reach;
  for (int done = 0; done < kEpochs && !stopped(); ++done) {
    epoch.begin(tables, tree);
    for (int step = 1; step <= kEpochLength; ++step) {
      const double weight = std::pow((done * kEpochLength) + step, kRegretPower);
      epoch.iterate(tables, {.discount = static_cast<float>(weight / (weight + 1)),
                             .negative = kNegativeRegretDecay});
    }
    epoch.end(tables, tree, mean_reach);
    const auto share = static_cast<float>(1 - std::pow(done / (done + 1.0), kAveragePower));
    absorb(tree, tables, mean_reach, {.recent = 1, .average = share}, 0);
    if (done >= kUncertifiedEpochs) {
      for (BestTree& kept : best) {
        kept.offer(average_strategy(tree, round, kept.owner(), {.bits = 16, .least_reach = 0}));
      }
    }
    growth.reshape(tree, tables, both, stopped);
  }
}

}  // namespace dudo::cfr
