#include "cfr/epoch.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cfr/tuning.hpp"

namespace dudo::cfr {

using kernels::kBlock;

void Epoch::begin(const Tables& tables, const GrowingTree& tree) {
  kernels_ = &DUDO_KERNELS(regret);
  iterations_ = 0;
  value_sum_ = 0;
  most_claims_ = tables.round().ladder().size() + 2;
  find_live_nodes(tree);
  for (const Player player : kPlayers) lay_out(tables, tree, player);
  work_.assign(std::max(seats_[0].regret.size(), seats_[1].regret.size()), 0);
  masses_.assign(source_.size(), {});
  publish(tables, Player::kResponder, 0);
}

void Epoch::find_live_nodes(const GrowingTree& tree) {
  source_ = parent_ = {0};
  depth_ = {0};
  spot_ = {kStart};
  first_child_.clear();
  for (NodeId live = 0; live < source_.size(); ++live) {
    first_child_.push_back(static_cast<NodeId>(source_.size()));
    for (const NodeId child : tree.children(source_[live])) {
      if (tree.entries_of(child).empty()) continue;
      source_.push_back(child);
      parent_.push_back(live);
      depth_.push_back(depth_[live] + 1);
      spot_.push_back(static_cast<std::uint16_t>(tree.nodes[child].showdown()));
    }
  }
  first_child_.push_back(static_cast<NodeId>(source_.size()));
}

bool Epoch::decides(Player player, NodeId live) const {
  return player_after(depth_[live]) == player && first_child_[live] != first_child_[live + 1];
}

std::size_t Epoch::bucket_key(NodeId live, std::size_t claims) const {
  const std::size_t turn = depth_[live] / 2;
  return (((2 * turn) + (spot_[live] == kStart ? 0 : 1)) * most_claims_) + claims;
}

std::vector<kernels::Bucket> Epoch::allocate(const Tables& tables, const GrowingTree& tree,
                                             Player player) {
  Seat& own = seats_[seat(player)];
  const auto hands = static_cast<std::uint32_t>(tables.round().hands(player).size());
  std::vector<std::uint32_t> filled((2 + depth_.back()) * most_claims_);
  std::vector<std::uint8_t> claims_of(hands);
  std::size_t entries = player == Player::kResponder ? hands : 0;
  for (NodeId live = 0; live < source_.size(); ++live) {
    if (!decides(player, live)) continue;
    const auto all = tree.entries_below(source_[live]);
    entries += all.size();
    for (const Entry& entry : all) ++claims_of[entry.hand];
    for (const Entry& entry : all)
      ++filled[bucket_key(live, std::exchange(claims_of[entry.hand], 0))];
  }

  own.buckets.clear();
  std::vector<kernels::Bucket> bucket_of(filled.size());
  std::uint32_t infosets = 0;
  std::uint32_t slots = tables.padded_hands(player) + kBlock;
  for (std::size_t key = 0; key < filled.size(); ++key) {
    const auto claims = static_cast<std::uint32_t>(key % most_claims_);
    const std::uint32_t blocks = (filled[key] + kBlock - 1) / kBlock;
    if (claims == 0 || blocks == 0) continue;
    bucket_of[key] = {infosets, slots, blocks, claims, key / most_claims_ % 2 == 1};
    own.buckets.push_back(bucket_of[key]);
    infosets += blocks * kBlock;
    slots += blocks * kBlock * claims;
  }
  own.parent.assign(infosets, tables.padded_hands(player));  // Padding hangs from a spare slot.
  own.challenge_regret.assign(infosets, 0);
  for (auto* values : {&own.regret, &own.probability, &own.reach_sum}) values->assign(slots, 0);
  own.hand.resize(entries);
  own.slot.resize(entries);
  own.infoset.resize(entries);
  own.nodes.clear();
  return bucket_of;
}

void Epoch::lay_out(const Tables& tables, const GrowingTree& tree, Player player) {
  Seat& own = seats_[seat(player)];
  const auto hands = static_cast<std::uint32_t>(tables.round().hands(player).size());
  const std::vector<kernels::Bucket> bucket_of = allocate(tables, tree, player);
  std::vector<std::uint32_t> filled(bucket_of.size());
  std::vector<std::uint8_t> claims_of(hands);
  const auto add_node = [&](NodeId live, std::size_t size) {
    own.nodes.push_back({live, parent_[live], first_child_[live], static_cast<std::uint16_t>(size),
                         static_cast<std::uint8_t>(first_child_[live + 1] - first_child_[live])});
  };
  std::vector<std::uint32_t> previous_slot(hands);
  std::iota(previous_slot.begin(), previous_slot.end(), 0);
  std::size_t next_entry = 0;
  if (player == Player::kResponder) {  // The root counts as a claim that all of its hands make.
    add_node(0, hands);
    for (; next_entry < hands; ++next_entry) {
      own.slot[next_entry] = own.hand[next_entry] = static_cast<std::uint16_t>(next_entry);
    }
  }

  struct Place {
    std::uint32_t infoset;
    std::uint32_t slot;
  };
  std::vector<Place> places(hands);
  std::size_t previous = 0;  // Follows the parents of the deciding nodes through `own.nodes`.
  std::size_t previous_entry = 0;
  NodeId loaded = 0;
  for (NodeId live = 0; live < source_.size(); ++live) {
    if (!decides(player, live)) continue;
    if (parent_[live] != loaded) {
      loaded = parent_[live];
      while (own.nodes[previous].node != loaded) previous_entry += own.nodes[previous++].entries;
      for (auto at = previous_entry; at < previous_entry + own.nodes[previous].entries; ++at) {
        previous_slot[own.hand[at]] = own.slot[at];
      }
    }
    const auto all = tree.entries_below(source_[live]);
    for (const Entry& entry : all) ++claims_of[entry.hand];
    for (const Entry& entry : all) {
      Place& place = places[entry.hand];
      if (const std::uint32_t claims = std::exchange(claims_of[entry.hand], 0); claims != 0) {
        const std::size_t key = bucket_key(live, claims);
        const std::uint32_t lane = filled[key]++;
        place = {bucket_of[key].first_infoset + lane,
                 bucket_of[key].first_slot + (lane / kBlock * kBlock * claims) + (lane % kBlock)};
        own.parent[place.infoset] = previous_slot[entry.hand];
        own.challenge_regret[place.infoset] = entry.challenge_regret;
      }
      own.regret[place.slot] = entry.regret;
      own.probability[place.slot] = entry.probability;
      own.hand[next_entry] = entry.hand;
      own.infoset[next_entry] = place.infoset;
      own.slot[next_entry++] = place.slot;
      place.slot += kBlock;
    }
    for (NodeId child = first_child_[live]; child != first_child_[live + 1]; ++child) {
      add_node(child, tree.entries_of(source_[child]).size());
    }
  }
}

kernels::Decisions Epoch::decisions(Player player) {
  Seat& own = seats_[seat(player)];
  return {.buckets = own.buckets.data(),
          .bucket_count = static_cast<std::uint32_t>(own.buckets.size()),
          .parent = own.parent.data(),
          .challenge_regret = own.challenge_regret.data(),
          .regret = own.regret.data(),
          .probability = own.probability.data(),
          .reach_sum = own.reach_sum.data(),
          .work = work_.data()};
}

kernels::Claims Epoch::claims(Player player) const {
  const Seat& own = seats_[seat(player)];
  return {.nodes = own.nodes.data(),
          .node_count = static_cast<std::uint32_t>(own.nodes.size()),
          .hand = own.hand.data(),
          .slot = own.slot.data(),
          .spot = spot_.data()};
}

void Epoch::publish(const Tables& tables, Player player, float weight) {
  const kernels::Side side = tables.side(player);
  std::copy_n(tables.odds(player), side.hands, work_.begin());
  work_[tables.padded_hands(player)] = 0;
  kernels_->spread_reach(decisions(player), weight);
  kernels_->masses(side, claims(player), work_.data(), masses_.data());
}

void Epoch::iterate(const Tables& tables, kernels::RegretRule rule) {
  for (const Player player : kPlayers) {
    const int hands = tables.side(player).hands;
    std::fill_n(work_.begin(), hands, 0);
    masses_[0] = {};
    kernels_->gains(tables.side(player), claims(player), masses_.data(), work_.data());
    kernels_->match_regrets(decisions(player), rule);
    // Each player has just been answered, so only the mean of their two values is fair.
    const double value =
        std::inner_product(work_.begin(), work_.begin() + hands, tables.odds(player), 0.0);
    value_sum_ += (player == Player::kOpener ? value : -value) / 2;
    publish(tables, player, 1);
  }
  ++iterations_;
}

double Epoch::cost() const {
  return static_cast<double>(seats_[0].hand.size() + seats_[1].hand.size()) +
         (kTuning.epochs.node_cost * static_cast<double>(spot_.size()));
}

void Epoch::end(const Tables& tables, GrowingTree& tree, std::vector<float>& mean_reach) const {
  mean_reach.assign(tree.entries.size(), -1);
  const float share = 1.0F / static_cast<float>(iterations_);
  for (const Player player : kPlayers) {
    const Seat& own = seats_[seat(player)];
    std::size_t at = 0;
    for (const kernels::OwnClaim& claim : own.nodes) {
      if (claim.node == 0) {
        at += tables.round().hands(player).size();
        continue;
      }
      const std::uint32_t first = tree.nodes[source_[claim.node]].first_entry;
      for (std::uint32_t index = first; index < first + claim.entries; ++index, ++at) {
        Entry& entry = tree.entries[index];
        entry.regret = own.regret[own.slot[at]];
        entry.probability = own.probability[own.slot[at]];
        entry.challenge_regret = own.challenge_regret[own.infoset[at]];
        mean_reach[index] = own.reach_sum[own.slot[at]] * share;
      }
    }
  }
}

}  // namespace dudo::cfr
