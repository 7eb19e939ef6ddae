#include "audit/states.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>
#include <utility>

#include "audit/tuning.hpp"
#include "dudo/support/error.hpp"

namespace dudo::auditing {
namespace {

/// A cycle is made to look this much worse, so that in a tie the exploiter gets on and wins.
constexpr double kToll = 1e-13;

int total_dice(const State* state) { return state->search.root().position.total_dice(); }

}  // namespace

States::States(Match match) : match_(std::move(match)) {
  if (match_.players() != 2) {
    throw InputError("only a match of two players can be audited, not of " +
                     std::to_string(match_.players()) + "; one round of three to six can be");
  }
  for (const Seat seat : {0, 1})
    firsts_.push_back(&reach({match_.dice()[0], match_.dice()[1]}, 0, seat));
  std::ranges::stable_sort(order_, {}, total_dice);
  const Rules& rules = match_.rules();
  // After k sweeps a bound looks at most 2k rounds further, so it holds for a match that is cut
  // off.
  const bool cycles = rules.allows_calza(2) && rules.calza_prize == CalzaPrize::kRegain;
  sweeps_left_ = cycles ? (kMaxRounds - match_.total_dice()) / 2 : 0;
  find_margin(cycles ? kMaxRounds : match_.total_dice());
}

States::States(Match match, std::span<const int> dice, Seat opener, Payoff payoff)
    : match_(std::move(match)), payoff_(std::move(payoff)), scale_(0) {
  const auto players = static_cast<int>(dice.size());
  std::vector<int> by_seat(players);
  for (int later = 0; later < players; ++later) by_seat[(opener + later) % players] = dice[later];
  const Position start(match_, by_seat, opener);
  for (int later = 0; later < players; ++later) {
    const Seat seat = (opener + later) % players;
    State& state = *firsts_.emplace_back(&add(start, seat));
    for (const Call& call : state.search.payoff_bounds().calls()) {
      state.next.push_back({.payoff = payoff_(seat, call)});
      scale_ = std::max(scale_, std::abs(state.next.back().payoff));
    }
  }
  if (players > 2) self_play_ = &add(start, kNoSeat);
  find_margin(1);
}

State& States::add(const Position& start, Seat seat) {
  std::vector<const HandRange*> priors;
  for (Seat holder = 0; holder < start.players(); ++holder) {
    const int dice = start.dice(holder);
    const HandSet& hand_set = hand_sets_.try_emplace(dice, match_.rules(), dice).first->second;
    priors.push_back(&priors_.try_emplace(dice, HandRange::prior(hand_set)).first->second);
  }
  return *order_.emplace_back(&states_.emplace_back(State{.search = {start, seat, priors}}));
}

// An agent may heed its seat and the starting dice, so no two rounds are taken to be alike.
// With two players there is no palifico.
State& States::reach(std::array<int, 2> dice, Seat opener, Seat seat) {
  State*& known = known_[{dice[0], dice[1], opener, seat}];
  if (known != nullptr) return *known;
  known = &add(Position(match_, dice, opener), seat);
  for (const Call& call : known->search.payoff_bounds().calls()) {
    const Outcome outcome = outcome_of(match_.rules(), call, kBothSeats);
    std::array<int, 2> left{};
    Seats seats = 0;
    for (const Seat holder : {0, 1}) {
      left[holder] = outcome.dice_after(holder, dice[holder], match_.dice()[holder]);
      seats |= left[holder] > 0 ? seat_bit(holder) : 0;
    }
    if (seats == kBothSeats) {
      State& next = reach(left, outcome.opener(seats, opener), seat);
      known->next.push_back({.state = &next, .cycles = outcome.change > 0});
    } else {
      known->next.push_back({.payoff = winner_of(match_.rules(), seats, 2) == seat ? 1.0 : -1.0});
    }
  }
  return *known;
}

void States::find_margin(int rounds) {
  // In each round a value is a sum of terms whose sizes add up to at most the scale, each through
  // a few roundings for every hand and claim of every move.
  const Position& start = firsts_.front()->search.root().position;
  const double claims = start.ladder().size() + 1;
  const auto hands = static_cast<double>(hand_sets_.rbegin()->second.hands.size());
  const double roundings =
      4 * claims * ((start.players() * (hands + kernels::kCountSlots)) + claims);
  margin_ = rounds * scale_ * roundings * std::numeric_limits<double>::epsilon();
}

void States::update_bounds(int threads) {
  for (std::span rest = order_; !rest.empty();) {
    const auto level = std::ranges::count(rest, total_dice(rest.front()), total_dice);
    run_parallel(level, threads,
                 [&](std::uint64_t at, int /*thread*/) { update_bounds(*rest[at]); });
    rest = rest.subspan(level);
  }
}

void States::update_bounds(State& state) {
  if (&state == self_play_) return update_own_values();
  std::vector<Bounds> worth;
  worth.reserve(state.next.size());
  for (const auto [next, payoff, cycles] : state.next) {
    worth.push_back(next == nullptr ? Bounds{payoff, payoff}
                    : cycles        ? next->at_last_sweep
                                    : next->bounds);
  }
  state.search.refresh(worth);
  state.bounds = state.search.bounds();
}

void States::update_own_values() {
  Search& search = self_play_->search;
  const Position& start = search.root().position;
  own_values_.resize(start.players());
  for (int later = 0; later < start.players(); ++later) {
    std::vector<Bounds> worth;
    for (const Call& call : search.payoff_bounds().calls()) {
      const double payoff = payoff_((start.opener() + later) % start.players(), call);
      worth.push_back({payoff, payoff});
    }
    search.refresh(worth);
    own_values_[later] = search.bounds();
  }
}

bool States::sweep() {
  if (sweeps_left_ == 0) return false;
  --sweeps_left_;
  bool changed = false;
  for (State& state : states_) {
    const Bounds now{std::max(-1.0, state.bounds.lower - kToll), state.bounds.upper};
    const auto [lower, upper] = std::exchange(state.at_last_sweep, now);
    changed |= std::abs(now.lower - lower) + std::abs(now.upper - upper) > kToll;
  }
  return changed;
}

void States::weigh(int threads) {
  if (!whole_match()) return;
  std::vector<std::vector<double>> endings(order_.size());
  run_parallel(order_.size(), threads, [&](std::uint64_t at, int /*thread*/) {
    endings[at] = order_[at]->search.endings();
  });
  for (State& state : states_) state.weight = 0;
  for (State* first : firsts_) first->weight = 1;
  for (std::size_t at = order_.size(); at-- > 0;) {
    const State& state = *order_[at];
    const double weight = state.weight;
    const double even = kEvenShare / static_cast<double>(state.next.size());
    const double known = std::accumulate(endings[at].begin(), endings[at].end(), 0.0);
    for (std::size_t call = 0; call < state.next.size(); ++call) {
      if (State* next = state.next[call].state) {
        const double odds = known > 0 ? endings[at][call] / known : even / kEvenShare;
        next->weight += weight * (even + ((1 - kEvenShare) * odds));
      }
    }
  }
  for (State& state : states_) state.weight = std::max(state.weight, kLeastWeight);
}

}  // namespace dudo::auditing
