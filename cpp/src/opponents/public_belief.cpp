#include "opponents/public_belief.hpp"

#include <algorithm>

#include "kernels/network.hpp"

namespace dudo {
namespace {

using network::HandTable;

/// The habits that change how best to play against someone, about their usual values.
std::array<float, network::kHabitInputs> habit_inputs(const Habits& habits) {
  return {(habits.trust - 0.27F) * 4,      (habits.loyalty - 0.08F) * 25,
          (habits.following - 0.03F) * 30, (habits.patience - 0.07F) * 7,
          (habits.jumping - 0.72F) * 3,    (habits.comfort - 0.65F) * 7,
          (habits.bluffing - 0.13F) * 10,  (habits.exactness - 0.42F) * 5};
}

}  // namespace

float narrow(float* range, const network::HandPlay& play, int choice) {
  constexpr float kLeastChance = 1e-9F;
  DUDO_KERNELS(hand_play).multiply(range, play.row(choice), kLeastChance, play.hands->width());
  return play.hands->sum(range);
}

void rescale(float* range, const HandTable& hands, float scale) {
  // A trace of the odds keeps every weight far from the denormal numbers, which are slow.
  constexpr float kTrace = 1e-9F;
  const float* odds = hands.odds().data();
  for (int hand = 0; hand < hands.width(); ++hand) {
    range[hand] = (scale * range[hand]) + (kTrace * odds[hand]);
  }
}

void PublicBelief::start(const Position& position, const TableReading& reading) {
  reading_ = reading;
  ranges_.clear();
  for (Seat seat = 0; seat < position.players(); ++seat) {
    if (position.dice(seat) > 0) {
      const HandTable& hands = HandTable::of(position.rules(), position.dice(seat));
      const float lean = reading[seat].lean;
      for (const float share : {1 - lean, lean}) {
        ranges_.insert(ranges_.end(), hands.odds().begin(), hands.odds().end());
        rescale(&ranges_[ranges_.size() - hands.width()], hands, share);
      }
      seats_[seat] = {.counts = hands.count_odds(),
                      .lean = lean,
                      .naive = lean,
                      .habits = habit_inputs(reading[seat].habits)};
    }
    starts_[seat + 1] = ranges_.size();
  }
}

void PublicBelief::observe(const Position& position, Claim claim, const network::HandPlay& expert,
                           network::HandPlay& naive) {
  const Seat seat = position.player();
  const HandTable& hands = *expert.hands;
  const int choice = expert.menu.nearest(claim);
  float* as_expert = &ranges_[starts_[seat]];
  float* as_naive = as_expert + hands.width();
  float sum = narrow(as_expert, expert, choice);
  if (reading_[seat].lean > 0) {
    naive.offer(position);
    NaivePlayer(reading_[seat].habits).find_play(position, naive);
    const float by_habit = narrow(as_naive, naive, choice);
    sum += by_habit;
    rescale(as_naive, hands, 1 / sum);
    seats_[seat].naive = by_habit / sum;
  }
  rescale(as_expert, hands, 1 / sum);

  const Rules& rules = position.rules();
  if (!rules.cancels_wild(claim.face)) {
    count(rules, seat, hands.dice());
    return;
  }
  for (Seat each = 0; each < position.players(); ++each) {
    if (position.dice(each) > 0) count(rules.without_wild(), each, position.dice(each));
  }
}

void PublicBelief::count(const Rules& rules, Seat seat, int dice) {
  const HandTable& hands = HandTable::of(rules, dice);
  alignas(kCacheLine) std::array<float, HandTable::kMaxWidth> both;  // NOLINT(*-member-init)
  std::copy_n(expert_range(seat), hands.width(), both.begin());
  DUDO_KERNELS(network).add_scaled(both.data(), naive_range(seat), 1, hands.width());
  hands.sum_by_counts(both.data(), seats_[seat].counts);
}

}  // namespace dudo
