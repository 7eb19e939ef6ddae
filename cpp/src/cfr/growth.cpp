#include "cfr/growth.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>

namespace dudo::cfr {
namespace {

constexpr unsigned kHandBits = 16;
constexpr NodeId kRowsAhead = 4;

/// Orders entries by step, and then by hand.
constexpr std::uint32_t key(std::uint32_t step, std::uint32_t hand) {
  return (step << kHandBits) + hand;
}

/// Writes the children of the next tree's nodes: the entries that stay, and the candidates that are
/// new.
class NodeExpander {
 public:
  NodeExpander(const GrowingTree& old, const TreeRebuilder& rebuilder, const KernelTables& tables)
      : old_(old),
        rebuilder_(rebuilder),
        spots_(tables.round().spots()),
        all_hands_{tables.all_hands(Player::kOpener), tables.all_hands(Player::kResponder)},
        hands_(std::max(all_hands_[0].size(), all_hands_[1].size())) {}

  /// `candidates` may be null.
  void expand(NodeId node, const std::uint8_t* candidates, const Prices& prices,
              TreeRebuilder::Part& part) {
    const NodeId from = rebuilder_.origin(node).source;
    const auto children = old_.children(from);
    if (children.empty() && candidates == nullptr) return;
    load_arrivals(node);
    node_ = node;
    part_ = &part;
    candidates_ = candidates;
    prices_ = &prices;
    note_losses(from);
    collect_candidates();
    for (const NodeId child : children) {
      add_new_nodes_below(old_.nodes[child].step);
      copy(child);
    }
    add_new_nodes_below(kernels::kNoCandidate);
  }

 private:
  struct Hand {
    NodeId arrived = kNoNode;  // Equals `arrivals_` for the hands that get to this node.
    NodeId decided = kNoNode;  // Equals this node for the hands that had entries here.
    float recent = 0;
    float average = 0;
    float old_recent = 0;
    float old_average = 0;
    float lost_probability = 0;
    float lost_recent = 0;
    float lost_average = 0;
    float challenge_regret = 0;
    bool has_candidate = false;

    void clear_mix() {
      lost_probability = lost_recent = lost_average = 0;
      has_candidate = false;
    }
  };

  /// Guards against a remainder that is mostly rounding.
  static float ratio(float wanted, float left) {
    return left > 1e-3F * wanted && left > 0 ? wanted / left : 1;
  }

  [[nodiscard]] bool is_candidate(const Entry& entry, std::uint32_t step) const {
    return candidates_ != nullptr && candidates_[entry.hand] == step;
  }

  /// The pass and held entries always stay, and so does a hand's main claim where it cannot
  /// challenge.
  [[nodiscard]] bool goes(const Entry& entry, std::uint32_t step) const {
    return entry.idle >= prices_->policy.idle_epochs && entry.idle != kHeld && step != 0 &&
           !is_candidate(entry, step) &&
           entry.average <= prices_->policy.stale_share * hands_[entry.hand].old_average &&
           (may_challenge_ || entry.probability < kTuning.price.minor_claim);
  }

  /// Finds what each hand loses here, and whether it already has its candidate.
  void note_losses(NodeId from) {
    for (const Entry& entry : old_.entries_below(from)) hands_[entry.hand].clear_mix();
    for (const NodeId child : old_.children(from)) {
      for (const Entry& entry : old_.entries_of(child)) {
        Hand& hand = hands_[entry.hand];
        hand.decided = node_;
        hand.challenge_regret = entry.challenge_regret;
        hand.has_candidate = hand.has_candidate || is_candidate(entry, old_.nodes[child].step);
        if (!goes(entry, old_.nodes[child].step)) continue;
        hand.lost_probability += entry.probability;
        hand.lost_recent += entry.recent;
        hand.lost_average += entry.average;
      }
    }
  }

  /// Copies a child, with the candidates for its claim merged in by hand.
  void copy(NodeId child) {
    const std::uint32_t step = old_.nodes[child].step;
    open(child, step);
    for (const Entry& entry : old_.entries_of(child)) {
      add_candidates_below(key(step, entry.hand));
      const Hand& hand = hands_[entry.hand];
      if (hand.arrived != arrivals_ || goes(entry, step)) continue;
      // What the dropped entries played is shared out among the hand's other actions.
      Entry& kept = part_->entries.emplace_back(entry);
      kept.probability = std::min(1.0F, entry.probability * ratio(1, 1 - hand.lost_probability));
      kept.recent *= ratio(hand.recent, hand.old_recent - hand.lost_recent);
      kept.average *= ratio(hand.average, hand.old_average - hand.lost_average);
      part_->old_means.emplace_back(entry.recent, entry.average);
    }
    add_candidates_below(key(step + 1, 0));
    if (part_->nodes.back().first_entry == part_->entries.size() && old_.children(child).empty()) {
      part_->nodes.pop_back();
      part_->origins.pop_back();
    }
  }

  void add_new_nodes_below(std::uint32_t limit) {
    while (!wanted_.empty() && wanted_.back() < key(limit, 0)) {
      const std::uint32_t step = wanted_.back() >> kHandBits;
      open(kNoNode, step);
      add_candidates_below(key(step + 1, 0));
    }
  }

  void add_candidates_below(std::uint32_t limit) {
    for (; !wanted_.empty() && wanted_.back() < limit; wanted_.pop_back()) {
      const auto hand = static_cast<std::uint16_t>(wanted_.back());
      Entry& added = part_->entries.emplace_back(new_entry(hand, 0, 0));
      if (hands_[hand].decided == node_) added.challenge_regret = hands_[hand].challenge_regret;
      part_->old_means.emplace_back(0, 0);
    }
  }

  /// Marks the hands that get to `node`: the mover's entries at its parent.
  void load_arrivals(NodeId node) {
    may_challenge_ = rebuilder_.node(node).step != 0;
    const NodeId parent = rebuilder_.origin(node).parent;
    const NodeId tag = node == 0 ? 0 : parent + 1;
    if (tag == arrivals_) return;
    arrivals_ = tag;
    arriving_.clear();
    const auto arrive = [&](const Entry& entry, std::pair<float, float> old) {
      Hand& hand = hands_[entry.hand];
      hand.arrived = tag;
      hand.recent = entry.recent;
      hand.average = entry.average;
      std::tie(hand.old_recent, hand.old_average) = old;
      arriving_.push_back(entry.hand);
    };
    if (parent == 0) {
      for (const Entry& entry : all_hands_[seat(rebuilder_.origin(node).mover)])
        arrive(entry, {entry.recent, entry.average});
      return;
    }
    for (auto at = rebuilder_.node(parent).first_entry;
         at != rebuilder_.node(parent + 1).first_entry; ++at) {
      arrive(rebuilder_.entry(at), rebuilder_.old_means(at));
    }
  }

  void collect_candidates() {
    if (candidates_ == nullptr) return;
    for (const std::uint16_t hand : arriving_) {
      const bool has_candidate = hands_[hand].decided == node_ && hands_[hand].has_candidate;
      if (candidates_[hand] != kernels::kNoCandidate && !has_candidate)
        wanted_.push_back(key(candidates_[hand], hand));
    }
    std::ranges::sort(wanted_, std::greater());
  }

  void open(NodeId from, std::uint32_t step) {
    const int spot = from != kNoNode ? old_.nodes[from].spot
                                     : spots_.after(static_cast<Spot>(rebuilder_.node(node_).spot),
                                                    rung_of(step));
    part_->nodes.push_back({.first_child = 0,
                            .first_entry = static_cast<std::uint32_t>(part_->entries.size()),
                            .step = static_cast<std::uint16_t>(step),
                            .spot = static_cast<std::uint16_t>(spot)});
    part_->origins.push_back({from, node_, other(rebuilder_.origin(node_).mover)});
  }

  const GrowingTree& old_;
  const TreeRebuilder& rebuilder_;
  const Spots& spots_;
  std::array<std::span<const Entry>, 2> all_hands_;
  std::vector<Hand> hands_;
  NodeId arrivals_ = kNoNode;
  std::vector<std::uint16_t> arriving_;

  // The node being expanded.
  NodeId node_ = 0;
  TreeRebuilder::Part* part_ = nullptr;
  const std::uint8_t* candidates_ = nullptr;
  const Prices* prices_ = nullptr;
  bool may_challenge_ = false;
  std::vector<std::uint32_t> wanted_;  // The keys of the entries to add, lowest last.
};

}  // namespace

void Growth::reshape(GrowingTree& tree, const KernelTables& tables,
                     const std::array<Prices, 2>& prices, ThreadPool& pool, const Poll& poll) {
  const auto candidates_of = [&](Player player) {
    return Candidates(tree, tables, player, prices[seat(player)], pool, poll);
  };
  const std::array candidates{candidates_of(Player::kOpener), candidates_of(Player::kResponder)};
  std::vector<std::optional<NodeExpander>> expanders(pool.size());
  const auto expand = [&](NodeId node, TreeRebuilder::Part& part, int place) {
    const auto [source, parent, mover] = rebuilder_.origin(node);
    if (source == kNoNode) return;
    if (!expanders[place]) expanders[place].emplace(tree, rebuilder_, tables);
    candidates[seat(mover)].prefetch(source + kRowsAhead);
    expanders[place]->expand(node, candidates[seat(mover)].at(source), prices[seat(mover)], part);
  };
  rebuilder_.replace(tree, expand, pool, poll);
}

}  // namespace dudo::cfr
