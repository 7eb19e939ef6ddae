#include "kernels/multiway.hpp"

#include "kernels/sparse_vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

/// Less than these count as zero, which keeps slow denormal numbers out.
constexpr float kTinyRegret = 1e-20F;
constexpr float kTinyReach = 1e-9F;

Floats inverse(Floats total) { return total > 0 ? 1 / total : 0; }

float sum_of(Floats vector) {
  float sum = 0;
  for (int lane = 0; lane < kLanes; ++lane) sum += vector[lane];
  return sum;
}

/// A bit for each lane that is above zero.
std::uint64_t positive_lanes(Floats vector) {
#if defined(__AVX512F__)
  return _mm512_cmp_ps_mask(vector, Floats{}, _CMP_GT_OQ);
#elif defined(__AVX2__) && DUDO_VECTOR_BYTES == 32
  return _mm256_movemask_ps(_mm256_cmp_ps(vector, Floats{}, _CMP_GT_OQ));
#else
  std::uint64_t lanes = 0;
  for (int lane = 0; lane < kLanes; ++lane) lanes |= (vector[lane] > 0 ? 1U : 0U) << lane;
  return lanes;
#endif
}

void showdown(const TotalTable& payoffs, int slots, const CountTable* const* masses,
              const int* dice, int others, CountTable& sum) {
  TotalTable folded{};
  const float* values = payoffs.at;
  for (int other = 0; other < others; ++other) {
    slots -= dice[other];
    // In place, as a slot depends only on itself and those above it.
    for (int slot = 0; slot < slots; slot += kLanes) {
      Floats weighed{};
      for (int count = 0; count <= dice[other]; ++count) {
        weighed += masses[other]->at[count] * load<Floats>(values + slot + count);
      }
      store(folded.at + slot, weighed);
    }
    values = folded.at;
  }
  store(&sum, load<Table>(&sum) + load<Table>(values));
}

void regret(const Side& side, Turn turn, const float* values, DenseRegretRule rule, float* sum) {
  const std::int64_t width = side.padded_hands;
  const std::int64_t end = width * turn.actions;
  for (int hand = 0; hand < width; hand += kLanes) {
    Floats regrets{};
    Floats averages{};
    for (std::int64_t at = hand; at < end; at += width) {
      regrets += load<Floats>(turn.regrets + at);
      averages += load<Floats>(turn.averages + at);
    }
    const Floats per_regret = inverse(regrets);
    const Floats per_average = inverse(averages);
    const Floats damping = per_regret > 0 && per_average > 0 ? rule.damping : Floats{};
    const auto mix = [&](std::int64_t at) { return load<Floats>(turn.regrets + at) * per_regret; };
    const auto bonus = [&](std::int64_t at) {
      return damping * ((load<Floats>(turn.averages + at) * per_average) - mix(at));
    };

    Floats value = regrets > 0 ? 0 : load<Floats>(values + hand);
    Floats mean_bonus{};
    for (std::int64_t at = hand; at < end; at += width) {
      value += mix(at) * load<Floats>(values + at);
      mean_bonus += mix(at) * bonus(at);
    }
    store(sum + hand, load<Floats>(sum + hand) + value);
    for (std::int64_t at = hand; at < end; at += width) {
      const Floats now = (load<Floats>(values + at) - value) + (bonus(at) - mean_bonus);
      const Floats updated = (rule.discount * load<Floats>(turn.regrets + at)) + now;
      store(turn.regrets + at, updated > kTinyRegret ? updated : 0);
    }
  }
}

/// Splits one vector of hands in proportion to `weight(at)`.
template <class Weight>
void split(std::int64_t hand, std::int64_t width, int actions, Floats reach, Weight weight,
           float* parts) {
  Floats total{};
  for (std::int64_t at = hand; at < width * actions; at += width) total += weight(at);
  const Floats scale = reach * inverse(total);
  for (std::int64_t at = hand; at < width * actions; at += width) {
    const Floats part = weight(at) * scale;
    store(parts + at, part > kTinyReach ? part : 0);
  }
  store(parts + hand, total > 0 ? load<Floats>(parts + hand) : reach);
}

void split_by_regret(const Side& side, Turn turn, const float* reach, float weight, float* parts) {
  const std::int64_t width = side.padded_hands;
  const std::int64_t end = width * turn.actions;
  for (int hand = 0; hand < width; hand += kLanes) {
    const auto arriving = load<Floats>(reach + hand);
    if (positive_lanes(arriving) == 0) {
      for (std::int64_t at = hand; at < end; at += width) store(parts + at, Floats{});
      continue;
    }
    const auto by_regret = [&](std::int64_t at) { return load<Floats>(turn.regrets + at); };
    split(hand, width, turn.actions, arriving, by_regret, parts);
    for (std::int64_t at = hand; at < end; at += width) {
      store(turn.averages + at,
            load<Floats>(turn.averages + at) + (weight * load<Floats>(parts + at)));
    }
  }
}

void split_by_average(const Side& side, Turn turn, const float* reach, float* parts) {
  const std::int64_t width = side.padded_hands;
  for (int hand = 0; hand < width; hand += kLanes) {
    Floats total{};
    for (int action = 0; action < turn.actions; ++action) {
      total += load<Floats>(turn.averages + (action * width) + hand);
    }
    const auto weight = [&](std::int64_t at) {
      return total > 0 ? load<Floats>(turn.averages + at) : load<Floats>(turn.regrets + at);
    };
    split(hand, width, turn.actions, load<Floats>(reach + hand), weight, parts);
  }
}

float sum_reach(const Side& side, const float* reach, CountTable* sums) {
  constexpr int kWordBits = 64;
  std::uint16_t hands[kMostHands];
  int size = 0;
  for (int first = 0; first < side.padded_hands; first += kWordBits) {
    std::uint64_t present = 0;
    for (int lane = 0; lane < kWordBits && first + lane < side.padded_hands; lane += kLanes) {
      present |= positive_lanes(load<Floats>(reach + first + lane)) << lane;
    }
    for (; present != 0; present &= present - 1) {
      hands[size++] = static_cast<std::uint16_t>(first + __builtin_ctzll(present));
    }
  }
  if (size == 0) return 0;
  with_tallies(side, [&](auto tallies) {
    sum_by_count(
        side, tallies, size, [&](auto at) { return hands[at]; },
        [&](auto at) { return reach[hands[at]]; }, reinterpret_cast<Table*>(sums));
  });
  float total = 0;
  for (const float mass : sums->at) total += mass;
  return total;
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
                               .split_by_regret = split_by_regret,
                               .split_by_average = split_by_average,
                               .sum_reach = sum_reach,
                               .excess = excess,
                               .share = share};

}  // namespace dudo::kernels::DUDO_ISA
