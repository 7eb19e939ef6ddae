#include "kernels/multiway.hpp"

#include "kernels/sparse_vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

/// Less than these count as zero, which keeps slow denormal numbers out.
constexpr float kTinyRegret = 1e-20F;
constexpr float kTinyAverage = 1e-14F;
constexpr float kTinyReach = 1e-9F;

using FourFloats [[gnu::vector_size(4 * sizeof(float))]] = float;

template <int kValue>
struct Constant {
  constexpr operator int() const { return kValue; }
};

/// Calls `loop(actions)`, with a constant in the usual cases so that its loops unroll.
template <class Loop>
void with_actions(Turn turn, Loop loop) {
  if (turn.actions == 2) {
    loop(Constant<2>{});
  } else if (turn.actions == 3) {
    loop(Constant<3>{});
  } else {
    loop(turn.actions);
  }
}

Floats inverse(Floats total) { return total > 0 ? 1 / total : 0; }
Floats unless_tiny(Floats vector, float tiny) { return vector > tiny ? vector : 0; }

FourFloats fold_to_four(Floats vector) {
  FourFloats sum = load<FourFloats>(&vector);
  for (int lane = 4; lane < kLanes; lane += 4) {
    sum += FourFloats{vector[lane], vector[lane + 1], vector[lane + 2], vector[lane + 3]};
  }
  return sum;
}

/// The sums of neighbouring lanes.
FourFloats pair_up(FourFloats left, FourFloats right) {
  return __builtin_shufflevector(left, right, 0, 2, 4, 6) +
         __builtin_shufflevector(left, right, 1, 3, 5, 7);
}

float sum_of(Floats vector) {
  const FourFloats sum = fold_to_four(vector);
  return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

/// Each slot's value, from its own and those above it, against one seat's `mass` by count.
template <class Vector>
Vector weigh_slots(const float* values, const CountTable& mass, int dice) {
  Vector weighed{};
  for (int count = 0; count <= dice; ++count) {
    weighed += mass.at[count] * load<Vector>(values + count);
  }
  return weighed;
}

void showdown(const TotalTable& payoffs, int slots, const CountTable* const* masses,
              const int* dice, int others, CountTable& sum) {
  TotalTable folded{};
  const float* values = payoffs.at;
  const int last = others - 1;
  for (int other = 0; other < last; ++other) {
    slots -= dice[other];
    // In place, as a slot depends only on itself and those above it.
    for (int slot = 0; slot < slots; slot += kLanes) {
      store(folded.at + slot, weigh_slots<Floats>(values + slot, *masses[other], dice[other]));
    }
    values = folded.at;
  }
  store(&sum, load<Table>(&sum) + weigh_slots<Table>(values, *masses[last], dice[last]));
}

/// Sets the mix of one vector of hands in proportion to `weight(at)`, which is called once for each
/// action. A hand that has no weights takes the first action.
template <class Weight>
[[gnu::always_inline]] inline void set_mix(float* mix, std::int64_t hand, std::int64_t width,
                                           int actions, Weight weight) {
  Floats total{};
  for (int action = 0; action < actions; ++action) {
    const Floats each = weight(hand + (action * width));
    store(mix + hand + (action * width), each);
    total += each;
  }
  const Floats scale = inverse(total);
  store(mix + hand, total > 0 ? load<Floats>(mix + hand) * scale : 1);
  for (int action = 1; action < actions; ++action) {
    float* at = mix + hand + (action * width);
    store(at, load<Floats>(at) * scale);
  }
}

void regret(const Side& side, Turn turn, const float* values, DenseRegretRule rule, float* sum) {
  const std::int64_t width = side.padded_hands;
  with_actions(turn, [=](auto actions) {
    for (std::int64_t hand = 0; hand < width; hand += kLanes) {
      Floats value{};
      Floats averages{};
      Floats mean_average{};
      Floats mean_mix{};
      for (int action = 0; action < actions; ++action) {
        const std::int64_t at = hand + (action * width);
        const auto mix = load<Floats>(turn.mix + at);
        const auto average = load<Floats>(turn.averages + at);
        value += mix * load<Floats>(values + at);
        averages += average;
        mean_average += mix * average;
        mean_mix += mix * mix;
      }
      store(sum + hand, load<Floats>(sum + hand) + value);

      // An action's bonus is the damping times what its share of the average has over its mix.
      const Floats per_average = rule.damping * inverse(averages);
      const Floats per_mix = averages > 0 ? rule.damping : Floats{};
      const Floats mean = value + ((per_average * mean_average) - (per_mix * mean_mix));
      set_mix(turn.mix, hand, width, actions, [&](std::int64_t at) {
        const Floats bonus = (per_average * load<Floats>(turn.averages + at)) -
                             (per_mix * load<Floats>(turn.mix + at));
        const Floats now = (load<Floats>(values + at) + bonus) - mean;
        const Floats updated =
            unless_tiny((rule.discount * load<Floats>(turn.regrets + at)) + now, kTinyRegret);
        store(turn.regrets + at, updated);
        return unless_tiny(updated + now, kTinyRegret);
      });
    }
  });
}

void restart(const Side& side, Turn turn, float average_scale) {
  const std::int64_t width = side.padded_hands;
  for (std::int64_t hand = 0; hand < width; hand += kLanes) {
    set_mix(turn.mix, hand, width, turn.actions, [&](std::int64_t at) {
      const Floats average = average_scale * load<Floats>(turn.averages + at);
      store(turn.averages + at, unless_tiny(average, kTinyAverage));
      return load<Floats>(turn.regrets + at);
    });
  }
}

float take_action(const Side& side, const float* reach, const float* mix, float weight,
                  float* averages, float* part) {
  Floats mass{};
  for (int hand = 0, width = side.padded_hands; hand < width; hand += kLanes) {
    const Floats taking =
        unless_tiny(load<Floats>(reach + hand) * load<Floats>(mix + hand), kTinyReach);
    store(part + hand, taking);
    if (weight > 0) store(averages + hand, load<Floats>(averages + hand) + (weight * taking));
    mass += taking;
  }
  return sum_of(mass);
}

void average_mix(const Side& side, Turn turn, float* mix) {
  const std::int64_t width = side.padded_hands;
  for (std::int64_t hand = 0; hand < width; hand += kLanes) {
    Floats total{};
    for (int action = 0; action < turn.actions; ++action) {
      total += load<Floats>(turn.averages + (action * width) + hand);
    }
    set_mix(mix, hand, width, turn.actions, [&](std::int64_t at) {
      return total > 0 ? load<Floats>(turn.averages + at) : load<Floats>(turn.regrets + at);
    });
  }
}

/// For hands whose counts are below `kSlots`.
template <int kSlots>
void sum_slots(const Side& side, const float* reach, unsigned tallies, CountTable* by_tally) {
  for (const int width = side.padded_hands; tallies != 0; tallies &= tallies - 1) {
    const std::int64_t tally = __builtin_ctz(tallies);
    const std::int32_t* counts = side.count_by_tally + (tally * width);
    Floats sums[kSlots]{};
    for (int hand = 0; hand < width; hand += kLanes) {
      const auto arriving = load<Floats>(reach + hand);
      const auto count = load<Ints>(counts + hand);
#pragma GCC unroll 8
      for (int slot = 0; slot < kSlots; ++slot) sums[slot] += count == slot ? arriving : 0;
    }
    const auto folded = [&](int slot) {
      return slot < kSlots ? fold_to_four(sums[slot]) : FourFloats{};
    };
#pragma GCC unroll 2
    for (int slot = 0; slot < kCounts; slot += 4) {
      store(by_tally[tally].at + slot, pair_up(pair_up(folded(slot), folded(slot + 1)),
                                               pair_up(folded(slot + 2), folded(slot + 3))));
    }
  }
}

void sum_reach(const Side& side, int dice, const float* reach, unsigned tallies,
               CountTable* by_tally) {
  const auto sum = dice < 4 ? sum_slots<4> : dice < 6 ? sum_slots<6> : sum_slots<kCounts>;
  sum(side, reach, tallies, by_tally);
}

float excess(const Side& side, const float* odds, const float* values, const float* best,
             float* gains) {
  Floats sum{};
  for (int hand = 0; hand < side.padded_hands; hand += kLanes) {
    const Floats over = larger(load<Floats>(values + hand) - load<Floats>(best + hand), Floats{});
    const Floats gain = load<Floats>(odds + hand) * over;
    store(gains + hand, gain);
    sum += gain;
  }
  return sum_of(sum);
}

float share(const Side& side, const float* shares, float* gains) {
  Floats sum{};
  for (int hand = 0; hand < side.padded_hands; hand += kLanes) {
    const Floats gain = load<Floats>(gains + hand) * load<Floats>(shares + hand);
    store(gains + hand, gain);
    sum += gain;
  }
  return sum_of(sum);
}

}  // namespace

const MultiwayKernels multiway{.showdown = showdown,
                               .regret = regret,
                               .restart = restart,
                               .take_action = take_action,
                               .average_mix = average_mix,
                               .sum_reach = sum_reach,
                               .excess = excess,
                               .share = share};

}  // namespace dudo::kernels::DUDO_ISA
