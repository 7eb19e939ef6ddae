#include "kernels/pricing.hpp"

#include "kernels/sparse_vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

constexpr float kTieBreak = 1e-6F;  // For each rung: more than rounding.

using Bytes [[gnu::vector_size(kLanes)]] = std::uint8_t;

/// Each hand's entry of a table, by its count.
[[gnu::always_inline]] inline Floats lookup(const Table& table, const std::int32_t* hands_counts) {
  const auto counts = load<Ints>(hands_counts);
#if defined(__AVX512F__)
  return _mm512_maskz_permutexvar_ps(0xffff, __builtin_bit_cast(__m512i, counts),
                                     _mm512_maskz_loadu_ps(0xff, &table));
#elif defined(__AVX2__) && DUDO_VECTOR_BYTES == 32
  return _mm256_permutevar8x32_ps(table, __builtin_bit_cast(__m256i, counts));
#else
  Floats found{};
  for (int lane = 0; lane < kLanes; ++lane) found[lane] = table[counts[lane]];
  return found;
#endif
}

const std::int32_t* counts_of(const Side& side, int tally) {
  return side.count_by_tally + (std::int64_t{tally} * side.padded_hands);
}

[[gnu::always_inline]] inline void prefer(Choices choices, int hand, Floats value, Floats step) {
  const auto so_far = load<Floats>(choices.best + hand);
  store(choices.candidate + hand, value > so_far ? step : load<Floats>(choices.candidate + hand));
  store(choices.best + hand, larger(so_far, value));
}

float sum_recent(const Side& theirs, const Entry* entries, std::size_t size, CountTable* mass) {
  with_tallies(theirs, [&](auto tallies) {
    sum_by_count(
        theirs, tallies, size, [&](auto entry) { return entries[entry].hand; },
        [&](auto entry) { return entries[entry].recent; }, reinterpret_cast<Table*>(mass));
  });
  float total = 0;
  for (const float reach : mass->at) total += reach;
  return total;
}

void add_showdown(const Side& side, const CountTable* payoffs, int spot, const CountTable& theirs,
                  CountTable& sum) {
  store(&sum, load<Table>(&sum) + weigh(side, payoffs, spot, theirs.at));
}

void add_tables(const Side& side, const CountTable* by_tally, unsigned tallies, float* values) {
  for (const int width = side.padded_hands; tallies != 0; tallies &= tallies - 1) {
    const int tally = __builtin_ctz(tallies);
    const Table table = load<Table>(by_tally + tally);
    const std::int32_t* counts = counts_of(side, tally);
    for (int hand = 0; hand < width; hand += kLanes) {
      store(values + hand, load<Floats>(values + hand) + lookup(table, counts + hand));
    }
  }
}

void set_showdown(const Side& side, int spot, const CountTable* mass, float* values) {
  const Table table = weigh(side, side.as_claimant, spot, mass[side.tally[spot]].at);
  const std::int32_t* counts = counts_of(side, side.tally[spot]);
  for (int hand = 0, width = side.padded_hands; hand < width; hand += kLanes) {
    store(values + hand, lookup(table, counts + hand));
  }
}

void start_choices(const Side& side, int spot, const CountTable* mass, Choices choices) {
  const Table table = spot == 0 ? Table{} + kImpossible
                                : weigh(side, side.as_challenger, spot, mass[side.tally[spot]].at);
  const std::int32_t* counts = counts_of(side, side.tally[spot]);
  for (int hand = 0, width = side.padded_hands; hand < width; hand += kLanes) {
    store(choices.best + hand, lookup(table, counts + hand));
    store(choices.candidate + hand, Floats{} + kNoCandidate);
  }
}

void consider(const Side& side, int step, const float* values, const float* prices, float factor,
              Choices choices) {
  for (int hand = 0, width = side.padded_hands; hand < width; hand += kLanes) {
    prefer(choices, hand, load<Floats>(values + hand) - (factor * load<Floats>(prices + hand)),
           Floats{} + static_cast<float>(step));
  }
}

// A move with no node ends the round, so the best of them on a tally is one table by count.
void consider_new(const Side& own, const NewMoves& moves, const CountTable* mass,
                  const float* prices, float factor, Choices choices) {
  const Side side = own;
  Table value[kMostTallies];
  Table which[kMostTallies];
  for (int tally = 0; tally < side.tallies; ++tally) {
    value[tally] = which[tally] = Table{} + kImpossible;
  }
  const Node* existing = moves.existing;
  for (const Edge* move = moves.moves; move != moves.moves_end; ++move) {
    while (existing != moves.existing_end && existing->step < move->step) ++existing;
    if (existing != moves.existing_end && existing->step == move->step) continue;
    const int tally = side.tally[move->spot];
    // Of claims that win alike the higher is taken, since it leaves less to answer.
    const float tie_break = 1 - (kTieBreak * static_cast<float>(kNoCandidate - move->step));
    const Table ended = tie_break * weigh(side, side.as_claimant, move->spot, mass[tally].at);
    which[tally] = ended > value[tally] ? Table{} + static_cast<float>(move->step) : which[tally];
    value[tally] = larger(value[tally], ended);
  }
  for (int hand = 0; hand < side.padded_hands; hand += kLanes) {
    Floats top = Floats{} + kImpossible;
    Floats top_step{};
    for (int tally = 0; tally < side.tallies; ++tally) {
      const std::int32_t* counts = counts_of(side, tally) + hand;
      const Floats found = lookup(value[tally], counts);
      top_step = found > top ? lookup(which[tally], counts) : top_step;
      top = larger(top, found);
    }
    prefer(choices, hand, top - (factor * load<Floats>(prices + hand)), top_step);
  }
}

void finish_choices(const Side& side, Choices choices, float* values, std::uint8_t* candidates) {
  for (int hand = 0, width = side.padded_hands; hand < width; hand += kLanes) {
    store(values + hand, load<Floats>(values + hand) + load<Floats>(choices.best + hand));
    const Ints step = __builtin_convertvector(load<Floats>(choices.candidate + hand), Ints);
    store(candidates + hand, __builtin_convertvector(step, Bytes));
  }
}

}  // namespace

const PricingKernels pricing{.sum_recent = sum_recent,
                             .add_showdown = add_showdown,
                             .add_tables = add_tables,
                             .set_showdown = set_showdown,
                             .start_choices = start_choices,
                             .consider = consider,
                             .consider_new = consider_new,
                             .finish_choices = finish_choices};

}  // namespace dudo::kernels::DUDO_ISA
