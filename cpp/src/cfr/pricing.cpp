#include "cfr/pricing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numeric>
#include <optional>
#include <span>

#include "support/subtree_tasks.hpp"

namespace dudo::cfr {
namespace {

using kernels::CountTable;
using kernels::Edge;
using kernels::kImpossible;

constexpr float kPayoffRange = 2;
constexpr std::size_t kRowsAtOnce = 64;

/// The opponent's reach at a node, by tally and count.
using Mass = std::array<CountTable, kernels::kMostTallies>;

/// A turn, and all that the walk brings to it.
struct SubtreeTask {
  NodeId node;
  const ForcedPlay* forced;
  Mass mass;
  std::optional<float> total;  // Only at the player's own turn.
  std::vector<float> prices;
  std::vector<float> values;
};

std::vector<float> node_factors(const KernelTables& tables, const GrowthPolicy& policy) {
  std::vector<float> factors;
  for (int spot = 0; spot < tables.round().spots().size(); ++spot) {
    const double safety = std::pow(tables.truth(spot), kTuning.price.safety_power);
    factors.push_back(policy.node_factor + (policy.safe_factor * static_cast<float>(safety)));
  }
  return factors;
}

}  // namespace

/// What the threads of one search share.
struct Candidates::Job {
  Candidates& found;
  const GrowingTree& tree;
  const KernelTables& tables;
  Player player;
  const Prices& prices;
  std::vector<float> node_factors;  // By spot.
  std::mutex allotting{};

  std::span<std::uint8_t> new_block(std::size_t size) {
    const std::scoped_lock lock(allotting);
    return found.blocks_.emplace_back(size);
  }
};

class Candidates::Search {
 public:
  /// With `subtrees` it walks only the top of the tree.
  Search(Job& job, Poll poll, SubtreeTasks<SubtreeTask>* subtrees = nullptr)
      : job_(job),
        found_(job.found),
        tree_(job.tree),
        tables_(job.tables),
        prices_(job.prices),
        poll_(std::move(poll)),
        subtrees_(subtrees),
        own_(tables_.side(job.player)),
        theirs_(tables_.side(other(job.player))),
        odds_(tables_.odds(job.player)),
        width_(own_.padded_hands),
        price_(width_, -kImpossible),
        scratch_(kVectors * (tables_.round().ladder().size() + 2) * width_) {
    for (int hand = 0; hand < own_.hands; ++hand) price_[hand] = prices_.entry / odds_[hand];
    least_price_ = std::ranges::min(price_);
  }

  void run() {
    const Player player = job_.player;
    const auto all_hands = tables_.all_hands(other(player));
    Mass prior;
    kernels_.sum_recent(theirs_, all_hands.data(), all_hands.size(), prior.data());
    const float total = 1 + add_known(0, prior);
    if (player == Player::kOpener) {
      own_turn(0, &tables_.forced(), 0, prior, total, vector(0, kAction));
    } else {
      their_turn(0, &tables_.forced(), 0, prior, vector(0, kAction));
    }
  }

  void run(SubtreeTask& subtree) {
    price_ = subtree.prices;
    if (subtree.total) {
      own_turn(subtree.node, subtree.forced, 0, subtree.mass, *subtree.total,
               subtree.values.data());
    } else {
      their_turn(subtree.node, subtree.forced, 0, subtree.mass, subtree.values.data());
    }
  }

 private:
  enum Vector : std::uint8_t { kAction, kBest, kCandidate, kSavedPrice, kPinned };
  static constexpr std::size_t kVectors = 5;

  float* vector(std::size_t depth, Vector which) {
    return &scratch_[((depth * kVectors) + which) * width_];
  }

  [[nodiscard]] const ForcedPlay* after(const ForcedPlay* forced, NodeId child) const {
    return forced == nullptr ? nullptr
                             : ForcedPlay::after(forced, rung_of(tree_.nodes[child].step));
  }

  [[nodiscard]] float node_factor(const Node& node) const {
    return job_.node_factors[node.showdown()];
  }

  /// Adds a known opponent's reach at a node, and gives its total.
  float add_known(NodeId node, Mass& mass) const {
    const CountTable* known = prices_.known == nullptr ? nullptr : prices_.known->by_node[node];
    if (known == nullptr) return 0;
    for (int tally = 0; tally < own_.tallies; ++tally) {
      for (int count = 0; count < kernels::kCounts; ++count) {
        mass[tally].at[count] += prices_.known->odds * known[tally].at[count];
      }
    }
    return prices_.known->odds * std::accumulate(known->at, known->at + kernels::kCounts, 0.0F);
  }

  /// Whether so much of the opponent's reach could repay any new node below this one.
  [[nodiscard]] bool could_repay(const Node& node, float total) const {
    return total * kPayoffRange > least_price_ * node_factor(node);
  }

  /// Adds the values of a turn by a subtree task, if it is small enough for one.
  bool delegate(NodeId node, const ForcedPlay* forced, const Mass& mass, std::optional<float> total,
                float* values) {
    if (subtrees_ == nullptr) return false;
    const std::size_t size = tree_.size_below(node);
    if (size == 0 || !subtrees_->takes(size)) return false;
    const SubtreeTask& subtree = subtrees_->next(size, [&] {
      return SubtreeTask{node, forced, mass, total, price_, std::vector<float>(width_)};
    });
    std::transform(subtree.values.begin(), subtree.values.end(), values, values, std::plus());
    return true;
  }

  std::uint8_t* row_of(NodeId node) {
    std::uint8_t*& row = found_.rows_[node];
    if (row == nullptr) {
      if (spare_rows_.empty()) {
        if (poll_) poll_(0);
        spare_rows_ = job_.new_block(kRowsAtOnce * width_);
      }
      row = spare_rows_.data();
      spare_rows_ = spare_rows_.subspan(width_);
    }
    return row;
  }

  /// Sets `values` to the sum over the opponent's actions at `node`.
  void their_turn(NodeId node, const ForcedPlay* forced, std::size_t depth, const Mass& mass,
                  float* values) {
    const int spot = tree_.nodes[node].showdown();
    const int tally = own_.tally[spot];
    std::fill_n(values, width_, 0);
    if (delegate(node, forced, mass, std::nullopt, values)) return;
    CountTable challenging = mass[tally];
    // Raises that are too rare to repay an answer are challenged, and add up by tally.
    Mass endings;
    std::fill_n(endings.begin(), own_.tallies, CountTable{});
    unsigned tallies = 1U << tally;
    for (const NodeId child : tree_.children(node)) {
      const auto entries = tree_.entries_of(child);
      Mass next;
      float total = kernels_.sum_recent(theirs_, entries.data(), entries.size(), next.data());
      total += add_known(child, next);
      if (total <= 0) continue;
      for (int count = 0; count < kernels::kCounts; ++count) {
        challenging.at[count] -= next[tally].at[count];
      }
      if (!tree_.children(child).empty() || could_repay(tree_.nodes[child], total)) {
        own_turn(child, after(forced, child), depth + 1, next, total, values);
        continue;
      }
      const int raise = tree_.nodes[child].showdown();
      const int raised = own_.tally[raise];
      kernels_.add_showdown(own_, own_.as_challenger, raise, next[raised], endings[raised]);
      tallies |= 1U << raised;
    }
    kernels_.add_showdown(own_, own_.as_claimant, spot, challenging, endings[tally]);
    kernels_.add_tables(own_, endings.data(), tallies, values);
  }

  /// Adds to `values` each hand's best action at `node`, after prices.
  void own_turn(NodeId node, const ForcedPlay* forced, std::size_t depth, const Mass& mass,
                float total, float* values) {
    if (delegate(node, forced, mass, total, values)) return;
    const Node& here = tree_.nodes[node];
    const kernels::Choices choices{.best = vector(depth, kBest),
                                   .candidate = vector(depth, kCandidate)};
    kernels_.start_choices(own_, here.showdown(), mass.data(), choices);
    // A pinned hand earns what its mix does, and has no candidate.
    const auto pinned = forced == nullptr ? std::span<const int>() : forced->pinned();
    float* mixed = vector(depth, kPinned);
    for (const int hand : pinned) {
      mixed[hand] =
          static_cast<float>(forced->chance(hand, Choice::kChallenge)) * choices.best[hand];
    }
    for (const NodeId child : tree_.children(node)) {
      consider_child(child, after(forced, child), depth, mass, choices);
      for (const int hand : pinned) {
        const double chance = forced->chance(hand, rung_of(tree_.nodes[child].step));
        mixed[hand] += static_cast<float>(chance) * vector(depth, kAction)[hand];
      }
    }
    if (could_repay(here, total)) {
      const auto moves = new_moves(here);
      const Node* children = &tree_.nodes[here.first_child];
      kernels_.consider_new(own_,
                            {.moves = moves.data(),
                             .moves_end = moves.data() + moves.size(),
                             .existing = children,
                             .existing_end = children + tree_.children(node).size()},
                            mass.data(), price_.data(), node_factor(here), choices);
    }
    for (const int hand : pinned) {
      choices.best[hand] = mixed[hand];
      choices.candidate[hand] = kernels::kNoCandidate;
    }

    kernels_.finish_choices(own_, choices, values, row_of(node));
  }

  /// The legal moves that the floor leaves.
  std::span<const Edge> new_moves(const Node& node) {
    const std::span<const Edge> legal = tables_.moves(node.spot);
    if (node.step != 0) {
      const auto first = std::ranges::upper_bound(legal, prices_.lowest_raise, {}, &Edge::step);
      return {first, legal.end()};
    }
    starts_.clear();
    for (const Edge move : legal) {
      if (prices_.may_start[move.step - 1] != 0) starts_.push_back(move);
    }
    return starts_;
  }

  void consider_child(NodeId child, const ForcedPlay* forced, std::size_t depth, const Mass& mass,
                      kernels::Choices choices) {
    const Node& node = tree_.nodes[child];
    const auto entries = tree_.entries_of(child);
    float* action = vector(depth, kAction);
    float* saved_price = vector(depth, kSavedPrice);
    for (std::size_t at = 0; at < entries.size(); ++at) saved_price[at] = price_[entries[at].hand];

    if (tree_.children(child).empty()) {
      kernels_.set_showdown(own_, node.showdown(), mass.data(), action);
    } else {
      // Below a move, an entry's price is spread over the reach that its hand brings.
      for (const Entry& entry : entries) {
        price_[entry.hand] =
            prices_.entry / (entry.recent + (prices_.policy.least_reach * odds_[entry.hand]));
      }
      their_turn(child, forced, depth, mass, action);
    }

    for (const Entry& entry : entries) price_[entry.hand] = 0;
    const float factor = entries.empty() ? node_factor(node) : 1;
    kernels_.consider(own_, node.step, action, price_.data(), factor, choices);
    for (std::size_t at = 0; at < entries.size(); ++at) price_[entries[at].hand] = saved_price[at];
  }

  const kernels::PricingKernels& kernels_ = DUDO_KERNELS(pricing);
  Job& job_;
  Candidates& found_;
  const GrowingTree& tree_;
  const KernelTables& tables_;
  const Prices& prices_;
  Poll poll_;
  SubtreeTasks<SubtreeTask>* subtrees_;
  const kernels::Side own_;
  const kernels::Side theirs_;
  const float* odds_;
  const std::size_t width_;
  std::vector<float> price_;  // What a new entry must gain, for each hand on the current path.
  float least_price_;
  std::vector<float> scratch_;
  std::vector<Edge> starts_;
  std::span<std::uint8_t> spare_rows_;
};

Candidates::Candidates(const GrowingTree& tree, const KernelTables& tables, Player player,
                       const Prices& prices, ThreadPool& pool, const Poll& poll)
    : width_(tables.padded_hands(player)) {
  if (!prices.grows) return;
  rows_.resize(tree.size());
  Job job{.found = *this,
          .tree = tree,
          .tables = tables,
          .player = player,
          .prices = prices,
          .node_factors = node_factors(tables, prices.policy)};
  SubtreeTasks<SubtreeTask> subtrees(pool, tree.entries.size());
  Search top(job, poll, subtrees.is_worthwhile() ? &subtrees : nullptr);
  top.run();
  if (!subtrees.is_worthwhile()) return;
  std::vector<std::optional<Search>> searches(pool.size());
  subtrees.run(
      [&](SubtreeTask& subtree, int place) {
        if (!searches[place]) searches[place].emplace(job, place == 0 ? poll : Poll());
        searches[place]->run(subtree);
      },
      poll);
  top.run();
}

}  // namespace dudo::cfr
