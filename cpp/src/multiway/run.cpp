#include "multiway/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "multiway/average.hpp"
#include "multiway/floor.hpp"
#include "multiway/tuning.hpp"

namespace dudo::multiway {
namespace {

/// The weight of all the iterations up to one, as a share of that up to another.
double weight_up_to(std::uint64_t iteration, std::uint64_t whole) {
  return std::pow(static_cast<double>(iteration) / static_cast<double>(whole),
                  kTuning.regrets.average_power);
}

}  // namespace

Run::Run(const MultiwayRound& round, int floor)
    : tables_(std::make_unique<KernelTables>(round, floor)), root_(initial_tree(*tables_)) {}

double Run::bytes_with(std::size_t moves) const {
  // A node's first move brings rows for the challenge too.
  const double per_move =
      2.0 * kRowsPerAction * sizeof(float) * static_cast<double>(tables_->widest());
  return kTuning.bytes_per_tree_byte * (bytes_ + (per_move * static_cast<double>(moves)));
}

double Run::price() const {
  return kTuning.price.move / (static_cast<double>(iterations_) + kTuning.epochs.longest);
}

void Run::propagate_reach(Traversals& traversals, Play play) {
  for (Seat seat = 0; seat < tables_->round().players(); ++seat) {
    traversals.propagate_reach(*tables_, root_, seat, play);
  }
}

int Run::begin_epoch(Traversals& traversals) {
  traversals.use_threads(static_cast<int>(bytes_ / kTuning.bytes_per_thread));
  propagate_reach(traversals, Play::kCurrent);
  const auto& [shortest, longest, share] = kTuning.epochs;
  return static_cast<int>(std::min(longest, shortest + (share * static_cast<double>(iterations_))));
}

void Run::iterate(Traversals& traversals) {
  const auto count = static_cast<double>(++iterations_);
  const kernels::DenseRegretRule rule{
      .discount = static_cast<float>(std::pow(count / (count + 1), kTuning.regrets.discount_power)),
      .damping = kTuning.regrets.damping};
  const auto weight = static_cast<float>(weight_up_to(iterations_, scaled_at_) -
                                         weight_up_to(iterations_ - 1, scaled_at_));
  for (Seat seat = 0; seat < tables_->round().players(); ++seat) {
    traversals.update(*tables_, root_, seat, rule);
    traversals.propagate_reach(*tables_, root_, seat, Play::kCurrent, weight);
  }
}

Estimate Run::estimate(Traversals& traversals) {
  propagate_reach(traversals, Play::kAverage);
  const int players = tables_->round().players();
  std::vector<Candidates> by_seat(players);
  traversals.in_parallel(players, [&](std::uint64_t seat, int /*thread*/) {
    by_seat[seat] =
        find_candidates(*tables_, root_, static_cast<Seat>(seat), static_cast<float>(price()));
  });
  Estimate found{};
  for (const auto& [best_value, value_of_passes, moves] : by_seat) {
    // But for the others' leaning against an opener who passes, the seats' values add up to zero.
    // So their best responses add up to their gains.
    const double leaning = (players - 1) * kTuning.floors.pass_penalty * value_of_passes;
    found.exploitability += (best_value + leaning) / players;
    found.candidates.insert(found.candidates.end(), moves.begin(), moves.end());
  }
  for (const Node& opening : root_.children)
    found.pass_share += opening.may_challenge() ? 0 : opening.mass;
  return found;
}

void Run::reshape(std::vector<Candidate> candidates) {
  const double scale = weight_up_to(std::exchange(scaled_at_, iterations_), iterations_);
  bytes_ = multiway::reshape(*tables_, root_,
                             {.candidates = std::move(candidates),
                              .least_use = static_cast<float>(kTuning.price.least_use * price()),
                              .average_scale = static_cast<float>(scale)});
}

bool Run::review_floor(double pass_share, double estimate) {
  const auto& floors = kTuning.floors;
  if (pass_share <= floors.passes_per_gain * estimate || floor() == 0 ||
      static_cast<double>(iterations_) < floors.wait * static_cast<double>(lowered_at_)) {
    return false;
  }
  const MultiwayRound& round = tables_->round();
  auto lower = std::make_unique<KernelTables>(round, lowered_floor(round, floor()));
  // With the same passes the tree still holds, and growth finds the new claims.
  if (pass_spots(round.spots(), lower->floor()) != pass_spots(round.spots(), floor())) {
    root_ = initial_tree(*lower);
  }
  tables_ = std::move(lower);
  lowered_at_ = iterations_;
  return true;
}

MultiwayStrategy Run::average(double exploitability, int threads, const Poll& poll) {
  const auto& certifying = kTuning.certifying;
  const bool finely = exploitability < certifying.fine_below;
  const Rounding rounding{.bits = finely ? certifying.fine_bits : certifying.coarse_bits,
                          .least_reach = certifying.least_reach * exploitability};
  return average_strategy(*tables_, root_, rounding, threads, poll);
}

}  // namespace dudo::multiway
