#include "kernels/regret.hpp"

#include <cstddef>

#include "kernels/sparse_vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

/// Less than this counts as zero, which keeps slow denormal numbers out.
constexpr float kTiny = 1e-18F;

using Quad [[gnu::vector_size(sizeof(Table))]] = std::uint32_t;  // Only its first lanes count.

/// A table by count for each claim of a batch and each tally.
template <class Tallies>
class BatchTables {
 public:
  explicit BatchTables(Tallies tallies) : tallies_(tallies) {}

  void clear(std::uint32_t claims) {
    __builtin_memset(at_, 0, (1 + claims) * tallies_ * sizeof(Table));
  }
  Table* of(std::uint32_t claim) { return at_ + (claim * tallies_); }

 private:
  alignas(2 * sizeof(Table)) Table at_[(1 + kBatch) * kMostTallies];
  Tallies tallies_;
};

/// Each hand's entry of a table, by the lowest bits of its counts.
[[gnu::always_inline]] inline Table look_up(const Table& table, Quad counts) {
#if defined(__AVX2__)
  return _mm256_permutevar8x32_ps(table, __builtin_bit_cast(__m256i, counts));
#else
  return Table{table[counts[0] % kCounts], table[counts[1] % kCounts], table[counts[2] % kCounts],
               table[counts[3] % kCounts]};
#endif
}

/// Sets each of a quad's slots to the sum of its hand's entries in the tables.
template <class Tallies>
[[gnu::always_inline]] inline void hand_out(const Side& side, Tallies tallies, const Table* tables,
                                            const std::uint16_t* hand, const std::uint32_t* slot,
                                            float* work) {
  const std::uint32_t* packed = side.packed_counts;
  const auto group = [&](int first) {
    const Quad counts{packed[hand[0]], packed[hand[1]], packed[hand[2]], packed[hand[3]]};
    packed += side.padded_hands;
    const auto at = [&](int tally) {
      return look_up(tables[first + tally], counts >> (kCountBits * tally));
    };
    return (at(0) + at(1)) + (at(2) + at(3)) + (at(4) + at(5));
  };
  Table sums = group(0);
  for (int first = kTallyGroup; first < tallies; first += kTallyGroup) sums += group(first);
#pragma GCC unroll 4
  for (std::uint32_t lane = 0; lane < kQuad; ++lane) work[slot[lane]] = sums[lane];
}

/// Adds the reach of a quad's slots to the tables, each at its hand's count.
template <class Tallies>
[[gnu::always_inline]] inline void take_in(const Side& side, Tallies tallies, Table* tables,
                                           const std::uint16_t* hand, const std::uint32_t* slot,
                                           const float* work) {
  const float reach[kQuad]{work[slot[0]], work[slot[1]], work[slot[2]], work[slot[3]]};
  const Units* units = side.units;
  for (int first = 0; first < tallies; first += kTallyGroup, units += side.padded_hands) {
    const float* of[kQuad]{units[hand[0]].at, units[hand[1]].at, units[hand[2]].at,
                           units[hand[3]].at};
    auto* sums = reinterpret_cast<float*>(tables + first);
#pragma GCC unroll 12
    for (int at = 0; at < kTallyGroup * kCounts; at += kLanes) {
      const auto share = [&](int lane) { return reach[lane] * load<Floats>(of[lane] + at); };
      store(sums + at, load<Floats>(sums + at) + (share(0) + share(1) + share(2) + share(3)));
    }
  }
}

template <class Tallies>
void gains(const Side side, const Claims own, Tallies tallies, CountTable* masses, float* work) {
  BatchTables tables(tallies);
  Batch from{};
  for (const Batch* to = own.batches; to != own.batches + own.batch_count; from = *to++) {
    tables.clear(to->claims - from.claims);
    for (const Raise* raise = own.raises + from.raises; raise != own.raises + to->raises; ++raise) {
      const int spot = own.spot[raise->node];
      const Table challenging = weigh(side, side.as_challenger, spot, masses[raise->node].at);
      tables.of(raise->claim)[side.tally[spot]] += challenging;
      store(&masses[raise->node], challenging);  // What a claim there forgoes.
    }
    for (std::uint32_t at = from.claims, end = to->claims; at != end; ++at) {
      const auto [node, parent] = own.claims[at];
      Table* by_tally = tables.of(1 + at - from.claims);
      const int spot = own.spot[node];
      by_tally[side.tally[spot]] += weigh(side, side.as_claimant, spot, masses[node].at);
      by_tally[side.tally[own.spot[parent]]] -= load<Table>(&masses[parent]);
    }
    for (std::size_t quad = from.quads, end = to->quads; quad != end; ++quad) {
      hand_out(side, tallies, tables.of(own.claim[quad]), own.hand + (kQuad * quad),
               own.slot + (kQuad * quad), work);
    }
  }
}

/// Updates the regrets at `regrets`, and returns them.
Floats update(float* regrets, Floats regret, float discount) {
  const Floats sum = (load<Floats>(regrets) * discount) + regret;
  const Floats positive = sum > kTiny ? sum : 0;
  store(regrets, positive);
  return positive;
}

void match_regrets(const Decisions& decisions, float discount) {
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
      if (bucket->may_challenge) total = update(d.challenge_regret + infoset, -value, discount);
      for (auto slot = first; slot < first + span; slot += kBlock) {
        const Floats regret = (load<Floats>(d.work + slot) - value) * load<Floats>(d.rate + slot);
        total += update(d.regret + slot, regret, discount);
      }
      // Where nothing is regretted, the mix stays as it is.
      const Floats scale = 1 / larger(total, Floats{} + kTiny);
      for (auto slot = first; slot < first + span; slot += kBlock) {
        const Floats matched = load<Floats>(d.regret + slot) * scale;
        store(d.probability + slot, total > kTiny ? matched : load<Floats>(d.probability + slot));
      }
      for (int offset = 0; offset < kLanes; ++offset) {
        d.work[d.parent[infoset + offset]] += value[offset];
      }
    }
  }
}

void propagate_reach(const Decisions& decisions) {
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
void masses(const Side side, const Claims own, Tallies tallies, const float* work,
            CountTable* masses) {
  BatchTables tables(tallies);
  Batch from{};
  for (const Batch* to = own.batches; to != own.batches + own.batch_count; from = *to++) {
    tables.clear(to->claims - from.claims);
    for (std::size_t quad = from.quads, end = to->quads; quad != end; ++quad) {
      take_in(side, tallies, tables.of(own.claim[quad]), own.hand + (kQuad * quad),
              own.slot + (kQuad * quad), work);
    }
    for (std::uint32_t at = from.raises, end = to->raises; at != end; ++at) {
      const auto [node, claim] = own.raises[at];
      store(&masses[node], tables.of(claim)[side.tally[own.spot[node]]]);
    }
    for (std::uint32_t at = from.claims, end = to->claims; at != end; ++at) {
      const auto [node, parent] = own.claims[at];
      const Table* by_tally = tables.of(1 + at - from.claims);
      store(&masses[node], by_tally[side.tally[own.spot[node]]]);
      store(&masses[parent], load<Table>(&masses[parent]) - by_tally[side.tally[own.spot[parent]]]);
    }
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
                           .propagate_reach = propagate_reach,
                           .masses = any_masses};

}  // namespace dudo::kernels::DUDO_ISA
