#include "cfr/pricing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace dudo::cfr {
namespace {

using kernels::CountTable;
using kernels::Edge;
using kernels::kImpossible;

constexpr float kPayoffRange = 2;
constexpr std::uint32_t kRowsPerPoll = 1024;

/// The opponent's reach at a node, by tally and count.
using Mass = std::array<CountTable, kernels::kMostTallies>;

}  // namespace

class Wishes::Search {
 public:
  Search(Wishes& found, const GrowingTree& tree, const Tables& tables, Player player,
         const Prices& prices, const Poll& poll)
      : found_(found),
        tree_(tree),
        tables_(tables),
        prices_(prices),
        poll_(poll),
        own_(tables.side(player)),
        theirs_(tables.side(other(player))),
        odds_(tables.odds(player)),
        width_(own_.padded_hands),
        price_(width_, -kImpossible),
        scratch_(kVectors * (tables.round().ladder().size() + 2) * width_) {
    for (int hand = 0; hand < own_.hands; ++hand) price_[hand] = prices.entry / odds_[hand];
    least_mass_ = std::ranges::min(price_) * prices.appetite.node_factor / kPayoffRange;
  }

  void run(Player player) {
    const std::vector<Entry> everyone = tables_.everyone(other(player));
    Mass prior;
    kernels_.sum_recent(theirs_, everyone.data(), everyone.size(), prior.data());
    if (player == Player::kOpener) {
      own_turn(0, &tables_.script(), 0, prior, 1, vector(0, kAction));
    } else {
      their_turn(0, &tables_.script(), 0, prior, vector(0, kAction));
    }
  }

 private:
  enum Vector : std::uint8_t { kAction, kBest, kWish, kSavedPrice, kPinned };
  static constexpr std::size_t kVectors = 5;

  float* vector(std::size_t depth, Vector which) {
    return &scratch_[((depth * kVectors) + which) * width_];
  }

  [[nodiscard]] const Script* after(const Script* script, NodeId child) const {
    return script == nullptr ? nullptr : Script::after(script, rung_of(tree_.nodes[child].step));
  }

  /// Sets `values` to the sum over the opponent's actions at `node`.
  void their_turn(NodeId node, const Script* script, std::size_t depth, const Mass& mass,
                  float* values) {
    const int spot = tree_.nodes[node].showdown();
    const int tally = own_.tally[spot];
    std::fill_n(values, width_, 0);
    CountTable challenging = mass[tally];
    // Raises that are too rare to repay an answer are challenged, and add up by tally.
    Mass endings;
    std::fill_n(endings.begin(), own_.tallies, CountTable{});
    unsigned tallies = 1U << tally;
    for (const NodeId child : tree_.children(node)) {
      const auto entries = tree_.entries_of(child);
      Mass next;
      const float total = kernels_.sum_recent(theirs_, entries.data(), entries.size(), next.data());
      if (total <= 0) continue;
      for (int count = 0; count < kernels::kCounts; ++count) {
        challenging.at[count] -= next[tally].at[count];
      }
      if (!tree_.children(child).empty() || total > least_mass_) {
        own_turn(child, after(script, child), depth + 1, next, total, values);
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
  void own_turn(NodeId node, const Script* script, std::size_t depth, const Mass& mass, float total,
                float* values) {
    const Node& here = tree_.nodes[node];
    const kernels::Choices choices{.best = vector(depth, kBest), .wish = vector(depth, kWish)};
    kernels_.start_choices(own_, here.showdown(), mass.data(), choices);
    // A pinned hand earns what its mix does, and wishes for nothing.
    const auto pinned = script == nullptr ? std::span<const int>() : script->pinned();
    float* mixed = vector(depth, kPinned);
    for (const int hand : pinned) {
      mixed[hand] =
          static_cast<float>(script->chance(hand, Choice::kChallenge)) * choices.best[hand];
    }
    if (total > least_mass_) {
      const auto moves = new_moves(here);
      const Node* children = &tree_.nodes[here.first_child];
      kernels_.consider_new(own_,
                            {.moves = moves.data(),
                             .moves_end = moves.data() + moves.size(),
                             .existing = children,
                             .existing_end = children + tree_.children(node).size()},
                            mass.data(), price_.data(), prices_.appetite.node_factor, choices);
    }
    for (const NodeId child : tree_.children(node)) {
      consider_child(child, after(script, child), depth, mass, choices);
      for (const int hand : pinned) {
        const double chance = script->chance(hand, rung_of(tree_.nodes[child].step));
        mixed[hand] += static_cast<float>(chance) * vector(depth, kAction)[hand];
      }
    }
    for (const int hand : pinned) {
      choices.best[hand] = mixed[hand];
      choices.wish[hand] = kernels::kNoWish;
    }

    found_.row_[node] = rows_++;
    kernels_.finish_choices(own_, choices, values, &found_.steps_[found_.row_[node] * width_]);
    if (poll_ && rows_ % kRowsPerPoll == 0) poll_(0);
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

  void consider_child(NodeId child, const Script* script, std::size_t depth, const Mass& mass,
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
            prices_.entry / (entry.recent + (prices_.appetite.least_reach * odds_[entry.hand]));
      }
      their_turn(child, script, depth, mass, action);
    }

    for (const Entry& entry : entries) price_[entry.hand] = 0;
    const float factor = entries.empty() ? prices_.appetite.node_factor : 1;
    kernels_.consider(own_, node.step, action, price_.data(), factor, choices);
    for (std::size_t at = 0; at < entries.size(); ++at) price_[entries[at].hand] = saved_price[at];
  }

  const kernels::PricingKernels& kernels_ = DUDO_KERNELS(pricing);
  Wishes& found_;
  const GrowingTree& tree_;
  const Tables& tables_;
  const Prices& prices_;
  const Poll& poll_;
  const kernels::Side own_;
  const kernels::Side theirs_;
  const float* odds_;
  const std::size_t width_;
  std::vector<float> price_;  // What a new entry must gain, for each hand on the current path.
  float least_mass_;          // Less of the opponent's reach could not repay any new node.
  std::vector<float> scratch_;
  std::vector<Edge> starts_;
  std::uint32_t rows_ = 0;
};

void Wishes::find(const GrowingTree& tree, const Tables& tables, Player player,
                  const Prices& prices, const Poll& poll) {
  row_.clear();
  if (!prices.grows) return;
  width_ = tables.side(player).padded_hands;
  row_.resize(tree.size(), kNoRow);
  std::size_t rows = 1;
  tree.for_each_node([&](NodeId node, NodeId /*parent*/, int depth) {
    rows += player_after(depth) == player && !tree.entries_of(node).empty() ? 1 : 0;
  });
  // With room to spare, as the tree grows.
  if (steps_.size() < rows * width_) steps_ = std::vector<std::uint8_t>(rows * width_ * 5 / 4);
  Search(*this, tree, tables, player, prices, poll).run(player);
}

}  // namespace dudo::cfr
