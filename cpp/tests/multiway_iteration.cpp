// The parts of an iteration for three to six players, against plain models.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "dudo/multiway/evaluate.hpp"
#include "multiway/run.hpp"
#include "testing.hpp"

namespace dudo::multiway {
namespace {

MultiwayRound perudo_with(const std::vector<int>& dice) { return {Rules::preset("perudo"), dice}; }

/// Irregular numbers from 0 to 1, of which about a third are 0.
Floats irregular(std::size_t size, double seed) {
  Floats numbers(size);
  for (std::size_t at = 0; at < size; ++at) {
    const double wave = std::sin(seed * static_cast<double>((at + 1) * (at + 2)));
    numbers[at] = static_cast<float>(std::max(0.0, (wave + 0.5) / 1.5));
  }
  return numbers;
}

std::vector<double> of_hand(const float* rows, int actions, std::size_t width, std::size_t hand) {
  std::vector<double> found(actions);
  for (int action = 0; action < actions; ++action) found[action] = rows[(action * width) + hand];
  return found;
}

/// In proportion to the positive weights, or else all on the first.
std::vector<double> shares_of(std::vector<double> weights) {
  for (double& weight : weights) weight = std::max(weight, 0.0);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight = total > 0 ? weight / total : 0;
  if (total == 0) weights[0] = 1;
  return weights;
}

double dot(const std::vector<double>& left, const std::vector<double>& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

void check_update(const KernelTables& tables, int actions) {
  const kernels::DenseRegretRule rule{.discount = 0.9F, .damping = 0.2F};
  const std::size_t width = tables.width(0);
  const std::size_t size = actions * width;
  const Floats values = irregular(size, 0.7);
  const Floats old_regrets = irregular(size, 1.1);
  Floats regrets = old_regrets;
  Floats averages = irregular(size, 1.3);
  Floats mixes(size);
  Floats sum(width, 1);
  const kernels::Turn turn{regrets.data(), averages.data(), mixes.data(), actions};
  tables.kernels.restart(tables.side(0), turn, 0.5F);
  tables.kernels.regret(tables.side(0), turn, values.data(), rule, sum.data());

  for (std::size_t hand = 0; hand < width; ++hand) {
    const auto row = [&](const Floats& rows) { return of_hand(rows.data(), actions, width, hand); };
    const std::vector<double> mix = shares_of(row(old_regrets));
    std::vector<double> earned = row(values);
    CHECK(sum[hand] == Near{1 + dot(mix, earned), 1e-5});
    for (int action = 0; action < actions && std::ranges::max(row(averages)) > 0; ++action) {
      earned[action] += rule.damping * (shares_of(row(averages))[action] - mix[action]);
    }
    std::vector<double> predicted(actions);
    for (int action = 0; action < actions; ++action) {
      const double now = earned[action] - dot(mix, earned);
      const double regret = std::max(0.0, (rule.discount * row(old_regrets)[action]) + now);
      CHECK(row(regrets)[action] == Near{regret, 1e-5});
      predicted[action] = regret + now;
    }
    for (int action = 0; action < actions; ++action) {
      CHECK(row(mixes)[action] == Near{shares_of(predicted)[action], 1e-3});
    }
  }
}

TEST_CASE("a multiway turn's update is predictive regret matching+, with a pull to the average") {
  for_each_instruction_set([] {
    const KernelTables tables(perudo_with({3, 1, 1}), 0);
    for (const int actions : {2, 3, 5}) check_update(tables, actions);
  });
}

TEST_CASE("a multiway reach is summed by count, for any number of dice") {
  for_each_instruction_set([] {
    for (int dice = 1; dice < kernels::kCounts; ++dice) {
      const KernelTables tables(perudo_with({dice, 1, 1}), 0);
      Floats reach = irregular(tables.side(0).hands, 0.3);
      reach.resize(tables.width(0));
      std::vector<CountTable> sums(tables.tallies());
      tables.kernels.sum_reach(tables.side(0), dice, reach.data(), tables.every_tally_bit(),
                               sums.data());
      for (int tally = 0; tally < tables.tallies(); ++tally) {
        std::vector<double> plain(kernels::kCounts);
        for (int hand = 0; const int count : tables.round().counts(0, tally)) {
          plain[count] += reach[hand++];
        }
        for (int count = 0; count < kernels::kCounts; ++count) {
          CHECK(sums[tally].at[count] == Near{plain[count], 1e-3});
        }
      }
    }
  });
}

/// Gives every node two raises down to a depth, and fills its sums with `stale`.
void grow(const KernelTables& tables, Node& node, Seat mover, int depth, float stale) {
  if (depth == 0) return;
  const auto legal = tables.moves(node.rung, node.spot);
  set_moves(tables, node, mover, std::vector{legal[0], legal[2]});
  for (CountTable& sum : node.sums) std::ranges::fill(sum.at, stale);
  for (Node& child : node.children) grow(tables, child, tables.next(mover), depth - 1, stale);
}

bool have_same_rows(const Node& left, const Node& right) {
  return left.rows == right.rows &&
         std::ranges::equal(left.children, right.children, have_same_rows);
}

TEST_CASE("a multiway update reads no sum that the reach left stale") {
  for (const auto& dice : {std::vector{2, 3, 2}, std::vector{2, 2, 1, 2}}) {
    const KernelTables tables(perudo_with(dice), 0);
    const auto iterated = [&](float stale) {
      const Poll none;
      Traversals traversals(1, none);
      Node root;
      grow(tables, root, 0, 7, stale);
      const Seat players = tables.round().players();
      for (int turn = 0; turn < 12 * players; ++turn) {
        const Seat seat = turn % players;
        if (turn >= players) traversals.update(tables, root, seat, {.discount = 1, .damping = 0});
        traversals.propagate_reach(tables, root, seat, Play::kCurrent, 1);
      }
      return root;
    };
    CHECK(have_same_rows(iterated(0), iterated(100)));
  }
}

TEST_CASE("the estimate is the certificate without a floor, and leaning does not bias it") {
  const auto settled = [](const MultiwayRound& round, int floor, int epochs) {
    const Poll none;
    Traversals traversals(1, none);
    Run run(round, floor);
    Estimate estimate{};
    for (int epoch = 0; epoch < epochs; ++epoch) {
      for (int left = run.begin_epoch(traversals); left > 0; --left) run.iterate(traversals);
      estimate = run.estimate(traversals);
      run.reshape(epoch + 1 < epochs ? estimate.candidates : std::vector<Candidate>{});
    }
    return std::pair{estimate, certify(run.average(0, 1, none)).exploitability()};
  };
  const auto [free, certified] = settled(perudo_with({1, 2, 1}), 0, 3);
  CHECK(free.exploitability == Near{certified, 1e-5});

  // Under so high a floor the opener always passes, and wins.
  const MultiwayRound round = perudo_with({1, 1, 1});
  const Estimate passing = settled(round, round.ladder().rung(claim(3, 2)), 30).first;
  CHECK(passing.pass_share == Near{1, 1e-2});
  CHECK(passing.exploitability == Near{0, 1e-2});
}

}  // namespace
}  // namespace dudo::multiway
