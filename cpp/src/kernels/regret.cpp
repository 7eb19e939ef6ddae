#include "kernels/regret.hpp"

#include "kernels/sparse_vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

/// Less than this counts as zero, which keeps slow denormal numbers out.
constexpr float kTiny = 1e-18F;

template <class Tallies>
void gains(const Side side, const Claims claims, Tallies stride, CountTable* masses,
           float* __restrict work) {
  for (const OwnClaim* own = claims.nodes; own != claims.nodes + claims.node_count; ++own) {
    const std::uint16_t* hand = claims.hand + own->first_entry;
    const std::uint32_t* slot = claims.slot + own->first_entry;
    const int spot = claims.spot[own->node];
    const int tally = side.tally[spot];
    const int previous_tally = side.tally[claims.spot[own->parent]];
    const Table challenged = weigh(side, side.as_claimant, spot, masses[own->node].at);
    const float* forgone = masses[own->parent].at;  // By now the value of challenging there.
    if (own->children == 0) {
      for (int entry = 0; entry < own->entries; ++entry) {
        const std::uint8_t* count = &side.count[hand[entry] * stride];
        work[slot[entry]] = challenged[count[tally]] - forgone[count[previous_tally]];
      }
    } else {
      Table by_tally[kMostTallies];
      for (int first = 0; first < stride; first += kTallyGroup) {
#pragma GCC unroll 6
        for (int at = 0; at < kTallyGroup; ++at) by_tally[first + at] = Table{};
      }
      by_tally[tally] = challenged;
      by_tally[previous_tally] -= load<Table>(forgone);
      for (auto child = own->first_child; child != own->first_child + own->children; ++child) {
        const int raise = claims.spot[child];
        const Table challenging = weigh(side, side.as_challenger, raise, masses[child].at);
        store(&masses[child], challenging);
        by_tally[side.tally[raise]] += challenging;
      }
      const auto six = [&](const std::uint8_t* count, int first) {
        const auto at = [&](int offset) { return by_tally[first + offset][count[first + offset]]; };
        return (at(0) + at(1)) + (at(2) + at(3)) + (at(4) + at(5));
      };
      for (int entry = 0; entry < own->entries; ++entry) {
        const std::uint8_t* count = &side.count[hand[entry] * stride];
        float gain = six(count, 0);
        for (int first = kTallyGroup; first < stride; first += kTallyGroup)
          gain += six(count, first);
        work[slot[entry]] = gain;
      }
    }
  }
}

/// Updates the regrets at `regrets`, and returns the weight of that action in the next mix.
Floats update(float* regrets, Floats regret, RegretRule rule) {
  const auto old = load<Floats>(regrets);
  const Floats total = (old * (old > 0 ? rule.discount : rule.negative)) + regret;
  store(regrets, larger(total, -total) > kTiny ? total : 0);
  return larger(total, Floats{});
}

void match_regrets(const Decisions& decisions, RegretRule rule) {
  const Decisions d = decisions;
  for (std::uint32_t left = d.bucket_count; left > 0; --left) {
    const Bucket* bucket = d.buckets + left - 1;
    const std::uint32_t span = bucket->claims * kBlock;
    for (std::uint32_t lane = 0; lane < bucket->blocks * kBlock; lane += kLanes) {
      const std::uint32_t infoset = bucket->first_infoset + lane;
      const std::uint32_t first = bucket->first_slot + (lane / kBlock * span) + (lane % kBlock);
      Floats value{};
      for (auto slot = first; slot < first + span; slot += kBlock) {
        value += load<Floats>(d.probability + slot) * load<Floats>(d.work + slot);
      }
      Floats total{};
      if (bucket->may_challenge) total = update(d.challenge_regret + infoset, -value, rule);
      for (auto slot = first; slot < first + span; slot += kBlock) {
        const Floats weight = update(d.regret + slot, load<Floats>(d.work + slot) - value, rule);
        store(d.work + slot, weight);
        total += weight;
      }
      // Where nothing is regretted, the mix stays as it is.
      const Floats scale = 1 / larger(total, Floats{} + kTiny);
      for (auto slot = first; slot < first + span; slot += kBlock) {
        const Floats matched = load<Floats>(d.work + slot) * scale;
        store(d.probability + slot, total > kTiny ? matched : load<Floats>(d.probability + slot));
      }
      for (int offset = 0; offset < kLanes; ++offset) {
        d.work[d.parent[infoset + offset]] += value[offset];
      }
    }
  }
}

void spread_reach(const Decisions& decisions) {
  const Decisions d = decisions;
  for (const Bucket* bucket = d.buckets; bucket != d.buckets + d.bucket_count; ++bucket) {
    const std::uint32_t span = bucket->claims * kBlock;
    for (std::uint32_t lane = 0; lane < bucket->blocks * kBlock; lane += kLanes) {
      const std::uint32_t* parent = d.parent + bucket->first_infoset + lane;
      const std::uint32_t first = bucket->first_slot + (lane / kBlock * span) + (lane % kBlock);
      Floats arriving{};
#pragma GCC unroll 16
      for (int offset = 0; offset < kLanes; ++offset) arriving[offset] = d.work[parent[offset]];
      arriving = arriving > kTiny ? arriving : 0;
      for (auto slot = first; slot < first + span; slot += kBlock) {
        const Floats reach = arriving * load<Floats>(d.probability + slot);
        store(d.work + slot, reach);
        store(d.reach_sum + slot, load<Floats>(d.reach_sum + slot) + reach);
      }
    }
  }
}

template <class Tallies>
void masses(const Side side, const Claims claims, Tallies stride, const float* work,
            CountTable* masses) {
  for (const OwnClaim* own = claims.nodes; own != claims.nodes + claims.node_count; ++own) {
    const std::uint16_t* hand = claims.hand + own->first_entry;
    const std::uint32_t* slot = claims.slot + own->first_entry;
    const int tally = side.tally[claims.spot[own->node]];
    const int previous_tally = side.tally[claims.spot[own->parent]];
    Table claiming{};
    Table raising{};
    if (own->children == 0) {
      for (int entry = 0; entry < own->entries; ++entry) {
        const std::uint8_t* count = &side.count[hand[entry] * stride];
        claiming += work[slot[entry]] * kUnit[count[tally]];
        raising += work[slot[entry]] * kUnit[count[previous_tally]];
      }
    } else {
      Table by_tally[kMostTallies];
      sum_by_count(
          side, stride, own->entries, [&](auto entry) { return hand[entry]; },
          [&](auto entry) { return work[slot[entry]]; }, by_tally);
      for (auto child = own->first_child; child != own->first_child + own->children; ++child) {
        store(&masses[child], by_tally[side.tally[claims.spot[child]]]);
      }
      claiming = by_tally[tally];
      raising = by_tally[previous_tally];
    }
    store(&masses[own->node], claiming);
    store(&masses[own->parent], load<Table>(&masses[own->parent]) - raising);
  }
}

void any_gains(const Side& side, const Claims& claims, CountTable* sums, float* work) {
  with_tallies(side, [&](auto tallies) { gains(side, claims, tallies, sums, work); });
}

void any_masses(const Side& side, const Claims& claims, const float* work, CountTable* sums) {
  with_tallies(side, [&](auto tallies) { masses(side, claims, tallies, work, sums); });
}

}  // namespace

const RegretKernels regret{.gains = any_gains,
                           .match_regrets = match_regrets,
                           .spread_reach = spread_reach,
                           .masses = any_masses};

}  // namespace dudo::kernels::DUDO_ISA
