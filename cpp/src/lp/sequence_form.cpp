#include "dudo/lp/sequence_form.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "dudo/game/infosets.hpp"
#include "dudo/lp/payoff_table.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr int kMostSequencesLog2 = 25;
constexpr int kMostPayoffsLog2 = 25;
constexpr int kMostActionsLog2 = 27;
constexpr double kPlanTolerance = 1e-6;

void check_form_size(double count, const char* things, int most_log2) {
  if (count <= std::ldexp(1, most_log2)) return;
  throw TooLargeError("the sequence form of this round has about 2^" +
                      std::to_string(std::lround(std::ceil(std::log2(count)))) + " " + things +
                      ", and the limit is 2^" + std::to_string(most_log2) +
                      "; use fewer dice or faces");
}

PublicTree tree_of_form(const AnyRound& round) {
  double hands = 0;
  for (Seat seat = 0; seat < round.players(); ++seat) hands += round.hands(seat).size();
  // Two of the seats have sequences at a node.
  const double sequences = (count_histories(round.spots()) - 1) * hands * 2 / round.players();
  check_form_size(sequences, "sequences", kMostSequencesLog2);
  return PublicTree(round.spots());
}

}  // namespace

void SparseMatrix::reserve(std::size_t entries) {
  row.reserve(entries);
  column.reserve(entries);
  value.reserve(entries);
}

void SparseMatrix::add(std::int32_t at_row, std::int32_t at_column, double entry) {
  row.push_back(at_row);
  column.push_back(at_column);
  value.push_back(entry);
}

SequenceForm::SequenceForm(AnyRound round)
    : round_(std::move(round)), tree_(tree_of_form(round_)) {}

std::vector<std::int32_t> SequenceForm::first_sequences(Seat seat) const {
  round_.check_seat(seat);
  const int hands = round_.hands(seat).size();
  std::vector<std::int32_t> first{0, 1};
  for (std::int32_t node = 1; node < std::ssize(tree_.parent); ++node) {
    const bool has_any = has_turn(seat, node) || has_turn(seat, tree_.parent[node]);
    first.push_back(first.back() + (has_any ? hands : 0));
  }
  return first;
}

std::int32_t SequenceForm::own_claim_before(std::int32_t node) const {
  for (int step = 1; step < round_.players() && node > 0; ++step) node = tree_.parent[node];
  return node;
}

std::int64_t SequenceForm::scale() const {
  std::int64_t rolls = 1;
  for (int die = 0; die < round_.total_dice(); ++die) rolls *= round_.rules().faces;
  return rolls;
}

void SequenceForm::check_has_payoff() const {
  if (round_.players() == 2) return;
  throw InputError("a payoff matrix needs a round of two players, not of " +
                   std::to_string(round_.players()));
}

SparseMatrix SequenceForm::payoff() const {
  check_has_payoff();
  const auto openers = round_.hands(0).multiplicities();
  const auto responders = round_.hands(1).multiplicities();
  const std::size_t most = (tree_.parent.size() - 1) * openers.size() * responders.size();
  check_form_size(static_cast<double>(most), "payoffs", kMostPayoffsLog2);
  const PayoffTable table(round_);
  const std::vector<std::int32_t> rows = first_sequences(0);
  const std::vector<std::int32_t> columns = first_sequences(1);
  SparseMatrix matrix{.rows = rows.back(), .columns = columns.back()};
  matrix.reserve(most);
  for (std::size_t node = 1; node < tree_.parent.size(); ++node) {
    const Player mover = player_after(tree_.depth[node] - 1);
    std::size_t at = table.index(mover, PayoffTable::ending(tree_.spot[node]), 0, 0);
    for (int opener = 0; opener < std::ssize(openers); ++opener) {
      for (int responder = 0; responder < std::ssize(responders); ++responder) {
        const auto rolls = static_cast<double>(openers[opener] * responders[responder]);
        const double entry = table.payoffs()[at++] * rolls;
        if (entry != 0) matrix.add(rows[node] + opener, columns[node] + responder, entry);
      }
    }
  }
  return matrix;
}

SparseMatrix SequenceForm::constraints(Seat seat) const {
  const std::vector<std::int32_t> first = first_sequences(seat);
  const int hands = round_.hands(seat).size();
  const auto nodes = std::ssize(tree_.parent);
  SparseMatrix matrix{.rows = 1, .columns = first.back()};
  std::vector<std::int32_t> first_row(nodes);
  for (std::int32_t node = 0; node < nodes; ++node) {
    if (has_turn(seat, node)) first_row[node] = std::exchange(matrix.rows, matrix.rows + hands);
  }
  matrix.reserve(matrix.columns + matrix.rows - 1);
  matrix.add(0, 0, 1);
  for (std::int32_t node = 1; node < nodes; ++node) {
    // A challenge is chosen at its own node, and a claim at the node before.
    const std::int32_t row = first_row[has_turn(seat, node) ? node : tree_.parent[node]];
    for (int hand = 0; row > 0 && hand < hands; ++hand) {
      matrix.add(row + hand, first[node] + hand, 1);
    }
  }
  for (std::int32_t node = 0; node < nodes; ++node) {
    const std::int32_t claim = own_claim_before(node);
    for (int hand = 0; first_row[node] > 0 && hand < hands; ++hand) {
      matrix.add(first_row[node] + hand, claim == 0 ? 0 : first[claim] + hand, -1);
    }
  }
  return matrix;
}

template <class Visit>
void SequenceForm::for_each_turn(Seat seat, Visit visit) const {
  const InfosetIndex index(round_);
  Infoset first{.hand = 0, .history = {}};
  for (std::int32_t node = 0; node < std::ssize(tree_.parent); ++node) {
    if (!has_turn(seat, node)) continue;
    first.history.resize(tree_.depth[node]);
    for (std::int32_t at = node; at > 0; at = tree_.parent[at]) {
      first.history[tree_.depth[at] - 1] = tree_.rung[at];
    }
    visit(node, round_.spots().is_calza(tree_.spot[node]) ? -1 : index.index(first));
  }
}

std::vector<std::int64_t> SequenceForm::infoset_indices(Seat seat) const {
  round_.check_seat(seat);
  std::vector<std::int64_t> indices{-1};
  for_each_turn(seat, [&](std::int32_t /*node*/, std::int64_t index) {
    for (int hand = 0; hand < round_.hands(seat).size(); ++hand) {
      indices.push_back(index < 0 ? -1 : index + hand);
    }
  });
  return indices;
}

std::vector<std::int32_t> SequenceForm::sequences(Seat seat) const {
  const std::vector<std::int32_t> first = first_sequences(seat);
  const int width = round_.num_actions();
  const std::int64_t size = InfosetIndex(round_).size(seat) * width;
  check_form_size(static_cast<double>(size), "pairs of an information set and an action id",
                  kMostActionsLog2);
  std::vector<std::int32_t> table(size, -1);
  for_each_turn(seat, [&](std::int32_t node, std::int64_t index) {
    const auto write = [&](Rung rung, std::int32_t sequence) {
      const int id = round_.action_id(rung);
      for (int hand = 0; index >= 0 && hand < round_.hands(seat).size(); ++hand) {
        table[((index + hand) * width) + id] = sequence + hand;
      }
    };
    if (node > 0) write(Choice::kChallenge, first[node]);
    for (const std::int32_t child : children(node)) write(tree_.rung[child], first[child]);
  });
  return table;
}

std::vector<double> SequenceForm::to_plan(Seat seat, const Tree& play) const {
  const std::vector<std::int32_t> first = first_sequences(seat);
  std::vector<double> plan(first.back(), 1);
  std::vector<NodeId> stored(tree_.parent.size());
  for (std::int32_t node = 0; node < std::ssize(stored); ++node) {
    for (const auto child : children(node))
      stored[child] = play.child(stored[node], tree_.rung[child]);
    if (!has_turn(seat, node)) continue;
    const std::int32_t claim = own_claim_before(node);
    for (int hand = 0; hand < round_.hands(seat).size(); ++hand) {
      const double reach = claim == 0 ? 1 : plan[first[claim] + hand];
      double left = 1;
      for (const auto child : children(node)) {
        const double chance = play.probability_of(stored[child], hand);
        plan[first[child] + hand] = reach * chance;
        left -= chance;
      }
      if (node > 0) plan[first[node] + hand] = left > kNegligible ? reach * left : 0;
    }
  }
  return plan;
}

void SequenceForm::check_plan(Seat seat, std::span<const double> plan,
                              const std::string& name) const {
  const auto refuse = [&](const auto&... words) {
    std::ostringstream text;
    ((text << name) << ... << words);
    throw InputError(text.str());
  };
  const SparseMatrix matrix = constraints(seat);
  if (std::ssize(plan) != matrix.columns) {
    refuse(" needs ", matrix.columns, " entries in this round, not ", plan.size());
  }
  for (std::size_t at = 0; at < plan.size(); ++at) {
    if (std::isfinite(plan[at]) && plan[at] >= -kPlanTolerance) continue;
    refuse("[", at, "] must be a probability, not ", plan[at]);
  }
  std::vector<double> misses{-1};
  misses.resize(matrix.rows);
  for (std::size_t at = 0; at < matrix.value.size(); ++at) {
    misses[matrix.row[at]] += matrix.value[at] * plan[matrix.column[at]];
  }
  const auto worst = std::ranges::max_element(misses, {}, [](double by) { return std::abs(by); });
  if (std::abs(*worst) > kPlanTolerance) {
    refuse(" is not a realization plan: it misses row ", worst - misses.begin(), " of constraints(",
           seat, ") by ", std::abs(*worst));
  }
}

Tree SequenceForm::from_plan(Seat seat, std::span<const double> plan,
                             const std::string& name) const {
  check_plan(seat, plan, name);
  const std::vector<std::int32_t> first = first_sequences(seat);
  const auto weight = [&](std::int32_t node, int hand) {
    return node == 0 ? 0 : std::max(0.0, plan[first[node] + hand]);
  };
  TreeBuilder builder;
  const auto write = [&](const auto& go_on, std::int32_t node) -> void {
    std::vector<double> totals;
    for (int hand = 0; has_turn(seat, node) && hand < round_.hands(seat).size(); ++hand) {
      totals.push_back(weight(node, hand));
      for (const auto child : children(node)) totals.back() += weight(child, hand);
    }
    for (const auto child : children(node)) {
      builder.enter(tree_.rung[child]);
      for (int hand = 0; hand < std::ssize(totals); ++hand) {
        if (weight(child, hand) > 0) builder.add(hand, weight(child, hand) / totals[hand]);
      }
      go_on(go_on, child);
      builder.leave();
    }
  };
  write(write, 0);
  return builder.finish();
}

}  // namespace dudo
