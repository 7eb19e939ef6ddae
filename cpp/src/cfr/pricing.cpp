#include "cfr/pricing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <optional>
#include <span>

#include "support/errands.hpp"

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
struct Errand {
  NodeId node;
  const Script* script;
  Mass mass;
  std::optional<float> total;  // Only at the player's own turn.
  std::vector<float> prices;
  std::vector<float> values;
};

std::vector<float> node_factors(const Tables& tables, const Appetite& appetite) {
  std::vector<float> factors;
  for (int spot = 0; spot < tables.round().spots().size(); ++spot) {
    const double safety = std::pow(tables.truth(spot), kTuning.price.safety_power);
    factors.push_back(appetite.node_factor + (appetite.safe_factor * static_cast<float>(safety)));
  }
  return factors;
}

}  // namespace

/// What the threads of one search share.
struct Wishes::Job {
  Wishes& found;
  const GrowingTree& tree;
  const Tables& tables;
  Player player;
  const Prices& prices;
  std::vector<float> node_factors;  // By spot.
  std::mutex allotting{};

  std::span<std::uint8_t> new_block(std::size_t size) {
    const std::scoped_lock lock(allotting);
    return found.blocks_.emplace_back(size);
  }
};

class Wishes::Search {
 public:
  /// With `errands` it walks only the top of the tree.
  Search(Job& job, Poll poll, Errands<Errand>* errands = nullptr)
      : job_(job),
        found_(job.found),
        tree_(job.tree),
        tables_(job.tables),
        prices_(job.prices),
        poll_(std::move(poll)),
        errands_(errands),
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
    const std::vector<Entry> everyone = tables_.everyone(other(player));
    Mass prior;
    kernels_.sum_recent(theirs_, everyone.data(), everyone.size(), prior.data());
    if (player == Player::kOpener) {
      own_turn(0, &tables_.script(), 0, prior, 1, vector(0, kAction));
    } else {
      their_turn(0, &tables_.script(), 0, prior, vector(0, kAction));
    }
  }

  void run(Errand& errand) {
    price_ = errand.prices;
    if (errand.total) {
      own_turn(errand.node, errand.script, 0, errand.mass, *errand.total, errand.values.data());
    } else {
      their_turn(errand.node, errand.script, 0, errand.mass, errand.values.data());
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

  [[nodiscard]] float node_factor(const Node& node) const {
    return job_.node_factors[node.showdown()];
  }

  /// Whether so much of the opponent's reach could repay any new node below this one.
  [[nodiscard]] bool could_repay(const Node& node, float total) const {
    return total * kPayoffRange > least_price_ * node_factor(node);
  }

  /// Adds the values of a turn by an errand, if it is one for an errand.
  bool delegate(NodeId node, const Script* script, const Mass& mass, std::optional<float> total,
                float* values) {
    if (errands_ == nullptr) return false;
    const std::size_t size = tree_.size_below(node);
    if (size == 0 || !errands_->takes(size)) return false;
    const Errand& errand = errands_->next(size, [&] {
      return Errand{node, script, mass, total, price_, std::vector<float>(width_)};
    });
    std::transform(errand.values.begin(), errand.values.end(), values, values, std::plus());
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
  void their_turn(NodeId node, const Script* script, std::size_t depth, const Mass& mass,
                  float* values) {
    const int spot = tree_.nodes[node].showdown();
    const int tally = own_.tally[spot];
    std::fill_n(values, width_, 0);
    if (delegate(node, script, mass, std::nullopt, values)) return;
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
      if (!tree_.children(child).empty() || could_repay(tree_.nodes[child], total)) {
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
    if (delegate(node, script, mass, total, values)) return;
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
    for (const NodeId child : tree_.children(node)) {
      consider_child(child, after(script, child), depth, mass, choices);
      for (const int hand : pinned) {
        const double chance = script->chance(hand, rung_of(tree_.nodes[child].step));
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
                            mass.data(), price_.data(), node_factor(here), prices_.trust, choices);
    }
    for (const int hand : pinned) {
      choices.best[hand] = mixed[hand];
      choices.wish[hand] = kernels::kNoWish;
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
    const float factor = entries.empty() ? node_factor(node) : 1;
    kernels_.consider(own_, node.step, action, price_.data(), factor, choices);
    for (std::size_t at = 0; at < entries.size(); ++at) price_[entries[at].hand] = saved_price[at];
  }

  const kernels::PricingKernels& kernels_ = DUDO_KERNELS(pricing);
  Job& job_;
  Wishes& found_;
  const GrowingTree& tree_;
  const Tables& tables_;
  const Prices& prices_;
  Poll poll_;
  Errands<Errand>* errands_;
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

Wishes::Wishes(const GrowingTree& tree, const Tables& tables, Player player, const Prices& prices,
               Team& team, const Poll& poll) {
  if (!prices.grows) return;
  rows_.resize(tree.size());
  Job job{.found = *this,
          .tree = tree,
          .tables = tables,
          .player = player,
          .prices = prices,
          .node_factors = node_factors(tables, prices.appetite)};
  Errands<Errand> errands(team, tree.entries.size());
  Search top(job, poll, errands.is_worthwhile() ? &errands : nullptr);
  top.run();
  if (!errands.is_worthwhile()) return;
  std::vector<std::optional<Search>> searches(team.size());
  errands.run(
      [&](Errand& errand, int place) {
        if (!searches[place]) searches[place].emplace(job, place == 0 ? poll : Poll());
        searches[place]->run(errand);
      },
      poll);
  top.run();
}

}  // namespace dudo::cfr
