#include "cfr/shard.hpp"

#include <algorithm>
#include <utility>

#include "cfr/tuning.hpp"

namespace dudo::cfr {

using kernels::kBlock;
using kernels::kQuad;

constexpr auto kRates = kTuning.rates;
constexpr float kLeastReach = 1e-20F;  // To divide by.

std::vector<NodeId> Shard::lay_out_trunk(const KernelTables& tables, const GrowingTree& tree,
                                         const KnownGains* known,
                                         const std::function<bool(NodeId)>& is_cut) {
  clear();
  // As if each player had made a claim with every hand before the round began.
  const NodeId stub = add_stub(Player::kOpener, kStart, tables.all_hands(Player::kOpener));
  const NodeId root = add_child(stub, 0, kStart, tables.all_hands(Player::kResponder));
  for (const Player player : kPlayers) {
    for (const Entry& entry : tables.all_hands(player)) {
      seats_[seat(player)].inputs.push_back(entry.hand);
    }
  }
  first_decided_ = static_cast<NodeId>(nodes_.size());

  std::vector<NodeId> cuts;
  for (NodeId node = root; node < nodes_.size(); ++node) {
    if (node == root || !is_cut(source(node))) {
      add_live_children(tree, known, node);
    } else if (!tree.entries_below(source(node)).empty()) {
      cuts.push_back(node);
    }
  }
  for (const Player player : kPlayers) lay_out_decisions(tables, tree, player);
  if (known != nullptr) lay_out_known(tree, *known);
  return cuts;
}

void Shard::lay_out_below(const KernelTables& tables, const GrowingTree& tree,
                          const KnownGains* known, const Shard& trunk,
                          std::span<const NodeId> cuts) {
  clear();
  const auto hang = [&](const Node& above) {
    std::vector<std::uint32_t>& inputs = seats_[seat(above.claimant())].inputs;
    const auto slots = trunk.seats_[seat(above.claimant())].slot.begin() + above.first_entry;
    inputs.insert(inputs.end(), slots, slots + std::ssize(above.entries));
  };
  NodeId stub = 0;
  NodeId last_parent = kNoNode;
  for (const NodeId cut : cuts) {
    const Node& above = trunk.nodes_[cut];
    if (std::exchange(last_parent, above.parent) != above.parent) {
      const Node& parent = trunk.nodes_[above.parent];
      stub = add_stub(parent.claimant(), trunk.spots_[above.parent], parent.entries);
      hang(parent);
    }
    add_child(stub, above.source, trunk.spots_[cut], above.entries);
    hang(above);
  }
  first_decided_ = static_cast<NodeId>(nodes_.size());

  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (source(node) != kNoNode) add_live_children(tree, known, node);
  }
  for (const Player player : kPlayers) lay_out_decisions(tables, tree, player);
  if (known != nullptr) lay_out_known(tree, *known);
}

void Shard::clear() {
  kernels_ = &DUDO_KERNELS(regret);
  nodes_.clear();
  spots_.clear();
  for (Seat& own : seats_) {
    own.entries = 0;
    own.known_gains.clear();
    own.inputs.clear();
    own.batches.clear();
    own.claims.clear();
    own.raises.clear();
    own.claim_of_quad.clear();
  }
}

NodeId Shard::add_stub(Player claimant, int spot, std::span<const Entry> entries) {
  const auto stub = static_cast<NodeId>(nodes_.size());
  nodes_.push_back({.source = kNoNode,
                    .parent = stub,
                    .depth = static_cast<std::uint8_t>(seat(claimant)),
                    .entries = entries});
  spots_.push_back(static_cast<std::uint16_t>(spot));
  return stub;
}

NodeId Shard::add_child(NodeId parent, NodeId source, int spot, std::span<const Entry> entries) {
  const auto child = static_cast<NodeId>(nodes_.size());
  if (nodes_[parent].children++ == 0) nodes_[parent].first_child = child;
  nodes_.push_back({.source = source,
                    .parent = parent,
                    .depth = static_cast<std::uint8_t>(nodes_[parent].depth + 1),
                    .entries = entries});
  spots_.push_back(static_cast<std::uint16_t>(spot));
  return child;
}

void Shard::add_live_children(const GrowingTree& tree, const KnownGains* known, NodeId node) {
  for (const NodeId child : tree.children(source(node))) {
    const auto entries = tree.entries_of(child);
    if (entries.empty() && (known == nullptr || !known->is_answered[child])) continue;
    add_child(node, child, tree.nodes[child].showdown(), entries);
  }
}

void Shard::add_claim(NodeId node) {
  Node& made = nodes_[node];
  Seat& own = seats_[seat(made.claimant())];
  const auto place = static_cast<std::uint8_t>(1 + (own.claims.size() % kernels::kBatch));
  if (place == 1) own.batches.emplace_back();
  own.claims.push_back({.node = node, .parent = made.parent});
  for (NodeId child = made.first_child; child < made.first_child + made.children; ++child) {
    own.raises.push_back({.node = child, .claim = place});
  }
  made.first_entry = static_cast<std::uint32_t>(kQuad * own.claim_of_quad.size());
  own.entries += made.entries.size();
  // The trunk has counted the hands that challenge a cut, so here a stub brings none.
  const std::uint8_t claim = made.source == kNoNode ? kernels::kNoClaim : place;
  for (std::uint32_t at = 0; at < made.entries.size(); at += kQuad)
    own.claim_of_quad.push_back(claim);
  own.batches.back() = {.claims = static_cast<std::uint32_t>(own.claims.size()),
                        .raises = static_cast<std::uint32_t>(own.raises.size()),
                        .quads = static_cast<std::uint32_t>(own.claim_of_quad.size())};
}

void Shard::lay_out_claims(Player player) {
  Seat& own = seats_[seat(player)];
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].claimant() == player) add_claim(node);
  }
  const std::size_t entries = kQuad * own.claim_of_quad.size();
  own.hand.assign(entries, 0);
  own.slot.assign(entries, own.spare_slot());
  own.infoset.resize(entries);
  std::uint32_t input = 0;
  for (const Node& node : std::span(nodes_).first(first_decided_)) {
    if (node.claimant() != player) continue;
    for (std::uint32_t at = node.first_entry; const Entry& entry : node.entries) {
      own.hand[at] = entry.hand;
      own.slot[at++] = input++;
    }
  }
}

bool Shard::decides(Player player, NodeId node) const {
  const Node& here = nodes_[node];
  return here.claimant() != player && here.children > 0 && here.source != kNoNode;
}

std::size_t Shard::bucket_key(NodeId node, std::size_t claims) const {
  const std::size_t turn = nodes_[node].depth / 2;
  return (((2 * turn) + (spots_[node] == kStart ? 0 : 1)) * most_claims_) + claims;
}

std::vector<kernels::Bucket> Shard::allocate(const GrowingTree& tree, Player player, int hands) {
  Seat& own = seats_[seat(player)];
  std::vector<std::uint32_t> filled((3 + nodes_.back().depth) * most_claims_);
  std::vector<std::uint8_t> claims_of(hands);
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (!decides(player, node)) continue;
    const auto all = tree.entries_below(source(node));
    for (const Entry& entry : all) ++claims_of[entry.hand];
    const std::size_t first_key = bucket_key(node, 0);
    for (const Entry& entry : all) ++filled[first_key + std::exchange(claims_of[entry.hand], 0)];
  }

  own.buckets.clear();
  std::vector<kernels::Bucket> bucket_of(filled.size());
  std::uint32_t infosets = 0;
  std::uint32_t slots = (own.spare_slot() / kBlock + 1) * kBlock;
  for (std::size_t key = 0; key < filled.size(); ++key) {
    const auto claims = static_cast<std::uint32_t>(key % most_claims_);
    const std::uint32_t blocks = (filled[key] + kBlock - 1) / kBlock;
    if (claims == 0 || blocks == 0) continue;
    bucket_of[key] = {infosets, slots, blocks, claims, key / most_claims_ % 2 == 1};
    own.buckets.push_back(bucket_of[key]);
    infosets += blocks * kBlock;
    slots += blocks * kBlock * claims;
  }
  own.parent.assign(infosets, own.spare_slot());
  own.challenge_regret.assign(infosets, 0);
  for (auto* values : {&own.regret, &own.rate, &own.probability, &own.reach_sum})
    values->assign(slots, 0);
  return bucket_of;
}

void Shard::lay_out_decisions(const KernelTables& tables, const GrowingTree& tree, Player player) {
  Seat& own = seats_[seat(player)];
  const int hands = tables.round().hands(player).size();
  most_claims_ = tables.round().ladder().size() + 2;
  const std::vector<kernels::Bucket> bucket_of = allocate(tree, player, hands);
  lay_out_claims(player);

  struct Place {
    std::uint32_t infoset;
    std::uint32_t slot;
  };
  /// A hand's last claim.
  struct Previous {
    std::uint32_t slot;
    float full_rate_from;  // The recent reach at which a claim after it learns fastest.
  };
  std::vector<Place> places(hands);
  std::vector<std::uint32_t> filled(bucket_of.size());
  std::vector<std::uint8_t> claims_of(hands);
  std::vector<Previous> previous_of(hands);
  NodeId loaded = kNoNode;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (!decides(player, node)) continue;
    const Node& here = nodes_[node];
    if (std::exchange(loaded, here.parent) != here.parent) {
      const Node& previous = nodes_[here.parent];
      const std::uint32_t* slot = own.slot.data() + previous.first_entry;
      for (const Entry& entry : previous.entries) {
        previous_of[entry.hand] = {*slot++,
                                   std::max(kRates.full_share * entry.recent, kLeastReach)};
      }
    }
    const auto all = tree.entries_below(here.source);
    const std::size_t first_key = bucket_key(node, 0);
    for (const Entry& entry : all) ++claims_of[entry.hand];
    for (NodeId child = here.first_child; child < here.first_child + here.children; ++child) {
      std::uint32_t next_entry = nodes_[child].first_entry;
      for (const Entry& entry : nodes_[child].entries) {
        Place& place = places[entry.hand];
        if (const std::uint32_t claims = std::exchange(claims_of[entry.hand], 0); claims != 0) {
          const kernels::Bucket& bucket = bucket_of[first_key + claims];
          const std::uint32_t lane = filled[first_key + claims]++;
          place = {bucket.first_infoset + lane,
                   bucket.first_slot + (lane / kBlock * kBlock * claims) + (lane % kBlock)};
          own.parent[place.infoset] = previous_of[entry.hand].slot;
          own.challenge_regret[place.infoset] = entry.challenge_regret;
        }
        own.regret[place.slot] = entry.regret;
        own.probability[place.slot] = entry.probability;
        own.rate[place.slot] =
            std::clamp(entry.recent / previous_of[entry.hand].full_rate_from, kRates.least, 1.0F);
        own.hand[next_entry] = entry.hand;
        own.infoset[next_entry] = place.infoset;
        own.slot[next_entry++] = place.slot;
        place.slot += kBlock;
      }
    }
  }
}

void Shard::lay_out_known(const GrowingTree& tree, const KnownGains& known) {
  Seat& own = seats_[seat(known.kept)];
  own.known_gains.resize(own.regret.size());
  for (const Node& node : std::span(nodes_).subspan(first_decided_)) {
    if (node.claimant() != known.kept) continue;
    std::uint32_t index = tree.nodes[node.source].first_entry;
    for (auto at = node.first_entry; at < node.first_entry + node.entries.size(); ++at) {
      own.known_gains[own.slot[at]] = known.by_entry[index++];
    }
  }
}

std::size_t Shard::slots() const {
  return std::max(seats_[0].regret.size(), seats_[1].regret.size());
}

double Shard::cost() const {
  return static_cast<double>(seats_[0].entries + seats_[1].entries) +
         (kTuning.epochs.node_cost * static_cast<double>(nodes_.size()));
}

kernels::Decisions Shard::decisions(Player player, float* work) {
  Seat& own = seats_[seat(player)];
  return {.buckets = own.buckets.data(),
          .bucket_count = static_cast<std::uint32_t>(own.buckets.size()),
          .parent = own.parent.data(),
          .challenge_regret = own.challenge_regret.data(),
          .regret = own.regret.data(),
          .rate = own.rate.data(),
          .probability = own.probability.data(),
          .reach_sum = own.reach_sum.data(),
          .work = work};
}

kernels::Claims Shard::claims(Player player) const {
  const Seat& own = seats_[seat(player)];
  return {.batches = own.batches.data(),
          .batch_count = static_cast<std::uint32_t>(own.batches.size()),
          .claims = own.claims.data(),
          .raises = own.raises.data(),
          .claim = own.claim_of_quad.data(),
          .hand = own.hand.data(),
          .slot = own.slot.data(),
          .spot = spots_.data()};
}

void Shard::propagate_reach(Player player, const float* above, float* reach) {
  float* spare =
      std::ranges::transform(inputs(player), reach, [&](auto slot) { return above[slot]; }).out;
  *spare = 0;
  kernels_->propagate_reach(decisions(player, reach));
}

void Shard::find_gains(const KernelTables& tables, Player player, const float* their_reach,
                       kernels::CountTable* masses, float* gains) const {
  std::fill_n(masses, first_decided_, kernels::CountTable{});
  kernels_->masses(tables.side(other(player)), claims(other(player)), their_reach, masses);
  kernels_->gains(tables.side(player), claims(player), masses, gains);
  const std::vector<float>& known = seats_[seat(player)].known_gains;
  std::transform(known.begin(), known.end(), gains, gains, std::plus());
}

void Shard::match_regrets(Player player, float discount, float* gains) {
  kernels_->match_regrets(decisions(player, gains), discount);
}

void Shard::write_back(GrowingTree& tree, float share, std::span<float> mean_reach) const {
  for (const Node& node : std::span(nodes_).subspan(first_decided_)) {
    const Seat& own = seats_[seat(node.claimant())];
    std::uint32_t index = tree.nodes[node.source].first_entry;
    for (auto at = node.first_entry; at < node.first_entry + node.entries.size(); ++at, ++index) {
      Entry& entry = tree.entries[index];
      entry.regret = own.regret[own.slot[at]];
      entry.probability = own.probability[own.slot[at]];
      entry.challenge_regret = own.challenge_regret[own.infoset[at]];
      mean_reach[index] = own.reach_sum[own.slot[at]] * share;
    }
  }
}

}  // namespace dudo::cfr
