#include "cfr/run.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace dudo::cfr {
namespace {

// Cycles. These and the constants below were tuned on rounds of one to five six-faced dice each.
constexpr double kFirstCycleIterations = 300;
constexpr double kCycleGrowth = 2.5;
constexpr double kSettlingShare = 0.5;  // Of the work spent exploring.
constexpr double kCertificatesPerSettling = 6;
constexpr double kStall = 0.25;           // Of the gap.
constexpr double kLeastFloorGain = 0.03;  // Likewise.
constexpr double kLeastCycleGain = 0.15;
// A blind claim's subtree is large, and grows too slowly if other openings draw the hands away.
constexpr double kBlindOnlyIterations = 2500;
constexpr double kCrowded = 0.8;  // Of the memory limit; the adversary needs room to settle.

// Epochs. Reshaping the tree costs about as much as kReshapingCost iterations over all of it.
constexpr double kShortestEpoch = 4;
constexpr double kLongestEpoch = 16;
constexpr double kEpochShare = 0.1;  // Of the iterations so far.
constexpr double kReshapingCost = 10;

// CFR. Positive regrets are weighted by the square root of the iteration, and the running means by
// these powers of it, less one.
constexpr float kNegativeRegretDecay = 0.7F;
constexpr double kRecentPower = 25;
constexpr double kAveragePower = 9;
constexpr double kSettlingPower = 15;

// Prices. An entry must gain kPrice, over the number of hands, after 1,000 iterations.
constexpr double kPrice = 5e-6;
constexpr double kPriceDecay = 1.3;
constexpr float kSettlingDiscount = 0.25F;
constexpr double kLeastStoredReach = 0.1;  // Of the price.

// Probabilities of 16 bits store better, and serve until the gap is this share of the payoffs.
constexpr double kFineGap = 3e-4;

double mean_hands(const Round& round) {
  return (round.hands(Player::kOpener).size() + round.hands(Player::kResponder).size()) / 2.0;
}

}  // namespace

Run::Run(const Tables& tables, BestTree& best, Floor floor)
    : tables_(tables), best_(best), kept_(best.owner()) {
  restart(floor);
  best_.offer(average_strategy(tree_, tables.round(), kept_, {.bits = 0, .least_reach = 0}));
}

void Run::restart(Floor floor) {
  floor_ = floor;
  tree_ = GrowingTree::seed(tables_.round(), kept_, floor.lowest());
  state_.iterations = state_.explored = state_.cycles_at_floor = 0;
}

bool Run::step(const Outlook& outlook, const Stopped& stopped) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  const auto elapsed = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
  iterate(stopped);

  const bool full = bytes() > outlook.memory_limit;
  const bool last_chance = outlook.seconds_left - elapsed() < 2.5 * step_seconds_;
  if (!stopped() && (full || last_chance || certificate_is_due()))
    certify_average(outlook, stopped);
  if (full || (crowded_ && has_settled())) return false;
  if (!stopped()) growth_.reshape(tree_, tables_, prices(), stopped);
  step_seconds_ = elapsed();
  state_.seconds += step_seconds_;
  state_.cycle_seconds += step_seconds_;

  if (!settling() && should_settle(outlook)) {
    state_.settling_from = state_.certified_at = state_.cycle_work;
    crowded_ = bytes() > kCrowded * outlook.memory_limit;
  } else if (!crowded_ && has_settled() && outlook.seconds_left > state_.cycle_seconds) {
    start_next_cycle(outlook);
  }
  return true;
}

void Run::iterate(const Stopped& stopped) {
  const double before = state_.iterations;
  // With few hands, reshaping costs little more than an iteration.
  const double longest = std::min(kLongestEpoch, 2 * std::sqrt(mean_hands(tables_.round())));
  const double length = std::min(longest, kShortestEpoch + (kEpochShare * before));
  epoch_.begin(tables_, tree_);
  for (bool more = true; more; more = state_.iterations - before < length && !stopped()) {
    const double iteration = ++state_.iterations;
    epoch_.iterate(tables_, {.discount = static_cast<float>(std::sqrt(iteration / (iteration + 1))),
                             .negative = kNegativeRegretDecay});
  }
  epoch_.end(tables_, tree_, mean_reach_);

  const auto share = [&](double power) {
    return static_cast<float>(1 - std::pow(before / state_.iterations, power));
  };
  if (!settling()) state_.value += share(kAveragePower) * (epoch_.value(tables_) - state_.value);
  absorb(tree_, tables_, mean_reach_,
         {.recent = share(kRecentPower),
          .average = share(settling() ? kSettlingPower : kAveragePower)},
         static_cast<float>(price()));
  const double done = state_.iterations - before;
  if (!settling()) state_.explored += done;
  state_.cycle_work +=
      (done * epoch_.cost()) + (kReshapingCost * static_cast<double>(tree_.entries.size()));
}

double Run::price() const {
  return kPrice / mean_hands(tables_.round()) *
         std::pow((state_.explored + kLongestEpoch) / 1000, -kPriceDecay);
}

std::array<Prices, 2> Run::prices() const {
  const auto entry = static_cast<float>(price());
  const Player adversary = other(kept_);
  std::array<Prices, 2> both;
  // A new claim looks far better than it is to the kept player, since at first it is only ever
  // challenged. What the adversary gains by one is real.
  both[seat(kept_)] = {
      .grows = !settling(),
      .entry = entry,
      .node_factor = 30,
      .least_reach = 0.01F,
      .idle_epochs = 4,
      .stale_share = 0.01F,
      .may_start = floor_.starts(tables_.round(), kept_, state_.explored < kBlindOnlyIterations),
      .lowest_raise = floor_.rung};
  both[seat(adversary)] = {
      .grows = true,
      .entry = settling() ? kSettlingDiscount * entry : entry,
      .node_factor = 2,
      .least_reach = 0.05F,
      .idle_epochs = 5,
      .stale_share = 2,  // Its average is not kept.
      .may_start = Floor{.rung = floor_.lowest()}.starts(tables_.round(), adversary, false),
      .lowest_raise = 0};
  return both;
}

double Run::bytes() const {
  constexpr double kPerNode = 120;
  constexpr double kRowsPerNode = 0.7;  // Of wishes.
  const int row = tables_.padded_hands(Player::kOpener) + tables_.padded_hands(Player::kResponder);
  return (kBytesPerEntry * static_cast<double>(tree_.entries.size())) +
         ((kPerNode + (kRowsPerNode * row)) * tree_.size());
}

bool Run::certificate_is_due() const {
  const double since = state_.cycle_work - state_.certified_at;
  if (settling()) return since * kCertificatesPerSettling >= kSettlingShare * state_.settling_from;
  // An exploring average beats only the first guess, not that of an earlier cycle.
  return state_.seconds == state_.cycle_seconds && since >= state_.certified_at;
}

void Run::certify_average(const Outlook& outlook, const Stopped& stopped) {
  const Rounding rounding{.bits = outlook.gap > kFineGap * tables_.payoff_range() ? 16 : 24,
                          .least_reach = kLeastStoredReach * price()};
  const double secured =
      best_.offer(average_strategy(tree_, tables_.round(), kept_, rounding), stopped);
  state_.secured = std::max(state_.secured, secured);
  state_.certified_at = state_.cycle_work;
}

bool Run::should_settle(const Outlook& outlook) const {
  const double spent = state_.cycle_seconds;
  const bool as_planned =
      state_.explored >= kFirstCycleIterations * std::pow(kCycleGrowth, state_.cycles);
  // With no time for a longer cycle after this one, this one takes the rest.
  const bool another_fits = outlook.seconds_left > (kSettlingShare + kCycleGrowth) * spent;
  return (as_planned && another_fits) || outlook.seconds_left <= kSettlingShare * spent ||
         bytes() > kCrowded * outlook.memory_limit;
}

bool Run::has_settled() const {
  return settling() && state_.certified_at >= (1 + kSettlingShare) * state_.settling_from;
}

/// While both explore, play is `worth` about what this floor allows the kept player. If the bound
/// is near that and the gap is still wide, then the floor is what holds it back.
Floor Run::next_floor(double worth, const Outlook& outlook) const {
  const double gain = (worth - state_.last_worth) / outlook.gap;
  const bool is_new = state_.cycles_at_floor == 0;
  if (is_new && gain < -1 && floor_.blind != kNoRung) return floor_.without_blind();
  // Go on down while each step pays; otherwise wait until longer cycles stop paying.
  const bool stalled = worth - state_.secured < kStall * outlook.gap &&
                       (is_new ? gain > kLeastFloorGain : gain < kLeastCycleGain);
  Floor next = floor_;
  for (int step = 0; stalled && step < outlook.floor_steps; ++step) {
    next = next.lowered(tables_.round(), kept_);
  }
  return next;
}

void Run::start_next_cycle(const Outlook& outlook) {
  const double worth = kept_ == Player::kOpener ? state_.value : -state_.value;
  const Floor next = next_floor(worth, outlook);
  state_.last_worth = worth;
  if (next == floor_) {
    ++state_.cycles;
    ++state_.cycles_at_floor;
  } else {
    restart(next);
  }
  state_.secured = kNothing;
  state_.cycle_seconds = state_.cycle_work = state_.settling_from = state_.certified_at = 0;
}

}  // namespace dudo::cfr
