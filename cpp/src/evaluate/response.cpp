#include "evaluate/response.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "evaluate/equivalent_moves.hpp"

namespace dudo {
namespace {

constexpr double kImpossible = -std::numeric_limits<double>::infinity();
constexpr std::size_t kWorkPerNode = 100;
constexpr std::size_t kWorkPerPoll = 1 << 20;
/// Equal answers follow low claims, which are seldom made later than this.
constexpr std::size_t kDeepestEquivalents = 3;

void keep_larger(std::span<double> values, std::span<const double> others) {
  for (std::size_t hand = 0; hand < values.size(); ++hand) {
    values[hand] = std::max(values[hand], others[hand]);
  }
}

std::size_t size_below(const Tree& tree, NodeId node) {
  std::size_t size = 0;
  for (NodeId first = node, end = node + 1; first != end;) {
    first = tree.first_child[first];
    end = tree.first_child[end];
    size += tree.first_entry[end] - tree.first_entry[first];
  }
  return size;
}

}  // namespace

double Turn::value_of(std::span<const Choice> mix, int hand) const {
  double value = 0;
  for (const Choice choice : mix) {
    const auto action = std::ranges::find(actions, choice.rung) - actions.begin();
    if (action < std::ssize(actions)) value += choice.probability * values_of(action)[hand];
  }
  return value;
}

Response::Response(const Round& round, Player player, const Tree& opposing, const Poll& poll,
                   Chooser chooser)
    : round_(round),
      spots_(round.spots()),
      player_(player),
      tree_(opposing),
      poll_(poll),
      chooser_(std::move(chooser)),
      showdown_(round, player) {}

double Response::value(const Subgame& subgame) {
  const NodeId node = start(subgame);
  Frame& root = frame(0);
  if (player_ == subgame.mover()) {
    own_turn(node, subgame.spot(), 0);
  } else {
    their_turn(node, subgame.spot(), 0, root.values);
  }
  const auto odds = subgame.range(player_);
  return std::inner_product(odds.begin(), odds.end(), root.values.begin(), 0.0);
}

double Response::value(const Subgame& subgame, ThreadPool& pool) {
  SubtreeTasks<SubtreeTask> subtrees(pool, tree_.hand.size());
  if (chooser_.choose || !subtrees.is_worthwhile()) return value(subgame);
  Response top(round_, player_, tree_, poll_);
  top.subtrees_ = &subtrees;
  top.value(subgame);
  const Poll never;
  std::vector<std::optional<Response>> walkers(pool.size());
  subtrees.run(
      [&](SubtreeTask& subtree, int place) {
        if (!walkers[place])
          walkers[place].emplace(round_, player_, tree_, place == 0 ? poll_ : never);
        walkers[place]->run(subtree);
      },
      poll_);
  return top.value(subgame);
}

bool Response::delegate(NodeId node, Spot spot, std::size_t depth, bool is_own,
                        std::span<double> values) {
  if (subtrees_ == nullptr || node == kNoNode) return false;
  const std::size_t size = size_below(tree_, node);
  if (size == 0 || !subtrees_->takes(size)) return false;
  const SubtreeTask& subtree = subtrees_->next(size, [&] {
    return SubtreeTask{node, spot, depth, is_own, frame(depth).range, Values(values.size())};
  });
  std::ranges::copy(subtree.values, values.begin());
  return true;
}

void Response::run(SubtreeTask& subtree) {
  frame(subtree.depth).range = subtree.range;
  if (subtree.is_own) {
    own_turn(subtree.node, subtree.spot, subtree.depth);
    subtree.values = frame(subtree.depth).values;
  } else {
    their_turn(subtree.node, subtree.spot, subtree.depth, subtree.values);
  }
}

Turn Response::first_turn(const Subgame& subgame) {
  return value_actions(start(subgame), subgame.spot(), 0);
}

NodeId Response::start(const Subgame& subgame) {
  frame(0).range = Range::prior(subgame, other(player_));
  history_.assign(subgame.history().begin(), subgame.history().end());
  return tree_.find(history_);
}

Response::Frame& Response::frame(std::size_t depth) {
  while (depth >= frames_.size()) {
    const Values zeros(showdown_.width());
    frames_.push_back(std::make_unique<Frame>(Frame{.range = Range(round_, other(player_)),
                                                    .values = zeros,
                                                    .table = zeros,
                                                    .actions = {},
                                                    .equivalents = {}}));
  }
  return *frames_[depth];
}

void Response::note_equivalents(NodeId node, Spot spot, std::size_t depth) {
  if (depth > kDeepestEquivalents) return;
  std::vector<Spots::Move> alike;  // The chooser may change what the others are worth.
  for (const Spots::Move move : spots_.moves(spot)) {
    if (tree_.child(node, move.rung) == kNoNode) continue;
    history_.push_back(move.rung);
    if (!chooser_.wants || !chooser_.wants(history_)) alike.push_back(move);
    history_.pop_back();
  }
  const bool shows_all = chooser_.choose && !chooser_.wants;
  Frame& here = frame(depth);
  here.equivalents =
      find_equivalent_moves(spots_, alike, tree_, node, here.range, /*with_copies=*/!shows_all);
}

/// The values of the opponent's actions add up.
void Response::their_turn(NodeId node, Spot spot, std::size_t depth, std::span<double> values) {
  if (delegate(node, spot, depth, /*is_own=*/false, values)) return;
  const Range& range = frame(depth).range;
  Frame& next = frame(depth + 1);
  const int tally = spots_.tally(spot);
  ByCount challenging = range.by_count(tally);
  std::ranges::fill(values, 0);
  if (node == kNoNode) return add_showdown(values, player_, spot, challenging);
  for (const NodeId child : tree_.children(node)) {
    next.range.take_part(range, tree_.hands_at(child), tree_.probabilities_at(child));
    if (next.range.empty()) continue;
    challenging -= next.range.by_count(tally);
    history_.push_back(tree_.rung[child]);
    own_turn(child, spots_.after(spot, tree_.rung[child]), depth + 1);
    history_.pop_back();
    for (std::size_t hand = 0; hand < values.size(); ++hand) values[hand] += next.values[hand];
  }
  if (tree_.may_challenge(node)) add_showdown(values, player_, spot, challenging);
}

/// Each hand takes its best action, unless the chooser decides otherwise.
void Response::own_turn(NodeId node, Spot spot, std::size_t depth) {
  if (delegate(node, spot, depth, /*is_own=*/true, frame(depth).values)) return;
  if (poll_ && (work_ += showdown_.width() + kWorkPerNode) > kWorkPerPoll) {
    work_ = 0;
    poll_(0);
  }
  const bool shown = chooser_.choose && !spots_.moves(spot).empty() &&
                     (!chooser_.wants || chooser_.wants(history_));
  if (!shown) {
    take_best(node, spot, depth);
    return;
  }
  const Turn turn = value_actions(node, spot, depth);
  Values& values = frame(depth).values;
  std::ranges::fill(values, kImpossible);
  for (std::size_t action = 0; action < turn.actions.size(); ++action) {
    keep_larger(values, turn.values_of(action));
  }
  chooser_.choose(turn, values);
}

/// The best of `value_actions`, without a row for each action.
void Response::take_best(NodeId node, Spot spot, std::size_t depth) {
  note_equivalents(node, spot, depth);
  Frame& here = frame(depth);
  std::ranges::fill(here.values, spot == kStart ? kImpossible : 0);
  if (spot != kStart) {
    add_showdown(here.values, other(player_), spot, here.range.by_count(spots_.tally(spot)));
  }
  // Moves off the tree end the round, so the best of them on a tally is one table by count.
  std::array<ByCount, std::size_t{2} * kMaxFaces> off_tree;
  std::uint32_t tallies = 0;
  for (const auto [rung, to] : spots_.moves(spot)) {
    const NodeId child = tree_.child(node, rung);
    if (child == kNoNode) {
      const int tally = spots_.tally(to);
      const bool first = (tallies & (1U << tally)) == 0;
      tallies |= 1U << tally;
      showdown_.weigh(first ? off_tree[tally] : scratch_, player_, to, here.range.by_count(tally));
      if (!first) keep_larger(std::span(off_tree[tally]).first(round_.dice(player_) + 1), scratch_);
      continue;
    }
    if (equivalent_of(rung, depth) != kNoRung) continue;
    const std::span action = std::span(here.table).first(showdown_.width());
    history_.push_back(rung);
    their_turn(child, to, depth, action);
    history_.pop_back();
    keep_larger(here.values, action);
  }
  for (; tallies != 0; tallies &= tallies - 1) {
    const int tally = std::countr_zero(tallies);
    showdown_.raise(here.values, tally, off_tree[tally]);
  }
}

Turn Response::value_actions(NodeId node, Spot spot, std::size_t depth) {
  note_equivalents(node, spot, depth);
  Frame& here = frame(depth);
  const std::size_t width = showdown_.width();
  here.actions.clear();
  here.table.assign((spots_.moves(spot).size() + (spot == kStart ? 0 : 1)) * width, 0);
  const auto add_row = [&](Rung action) {
    here.actions.push_back(action);
    return std::span(here.table).subspan((here.actions.size() - 1) * width, width);
  };
  const auto by_count = [&](Spot at) -> auto& { return here.range.by_count(spots_.tally(at)); };
  if (spot != kStart) {
    add_showdown(add_row(Choice::kChallenge), other(player_), spot, by_count(spot));
  }
  for (const auto [rung, to] : spots_.moves(spot)) {
    const NodeId child = tree_.child(node, rung);
    const std::span row = add_row(rung);
    if (child == kNoNode) {
      add_showdown(row, player_, to, by_count(to));
    } else if (const Rung equivalent = equivalent_of(rung, depth); equivalent != kNoRung) {
      const auto its_row = std::ranges::find(here.actions, equivalent) - here.actions.begin();
      std::copy_n(&here.table[its_row * width], width, row.begin());
    } else {
      history_.push_back(rung);
      their_turn(child, to, depth, row);
      history_.pop_back();
    }
  }
  return {.node = node, .history = history_, .actions = here.actions, .table = here.table};
}

void Response::add_showdown(std::span<double> values, Player mover, Spot spot,
                            const ByCount& theirs) {
  showdown_.weigh(scratch_, mover, spot, theirs);
  showdown_.add(values, spots_.tally(spot), scratch_);
}

}  // namespace dudo
