#include "kernels/self_play.hpp"

#include "kernels/vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

using Bits [[gnu::vector_size(DUDO_VECTOR_BYTES)]] = std::uint32_t;

constexpr int kLanes = sizeof(Ints) / sizeof(std::int32_t);
constexpr int kMoveWords = sizeof(Move) / sizeof(std::int32_t);

Ints as_ints(Bits bits) { return __builtin_bit_cast(Ints, bits); }
Bits as_bits(Ints ints) { return __builtin_bit_cast(Bits, ints); }

Ints gather(const std::int32_t* table, Ints index) {
#if defined(__AVX512F__)
  // The masked form starts from zeros; GCC warns of the undefined start of the plain one.
  return __builtin_bit_cast(
      Ints, _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), 0xffff,
                                        __builtin_bit_cast(__m512i, index), table, 4));
#elif defined(__AVX2__) && DUDO_VECTOR_BYTES == 32
  return __builtin_bit_cast(Ints,
                            _mm256_i32gather_epi32(table, __builtin_bit_cast(__m256i, index), 4));
#else
  Ints found{};
  for (int lane = 0; lane < kLanes; ++lane) found[lane] = table[index[lane]];
  return found;
#endif
}

/// Whether any lane of a comparison is true.
bool any(Ints mask) {
#if defined(__AVX512F__)
  return _mm512_movepi32_mask(__builtin_bit_cast(__m512i, mask)) != 0;
#elif defined(__AVX2__) && DUDO_VECTOR_BYTES == 32
  return _mm256_movemask_ps(__builtin_bit_cast(__m256, mask)) != 0;
#else
  using Pairs [[gnu::vector_size(DUDO_VECTOR_BYTES)]] = std::uint64_t;
  const auto pairs = __builtin_bit_cast(Pairs, mask);
  std::uint64_t found = 0;
  for (int pair = 0; pair < kLanes / 2; ++pair) found |= pairs[pair];
  return found != 0;
#endif
}

/// 32 random bits for each round from `first` on. For one round this is a bijection of the key's
/// low half, so that round's draws are exactly as uniform and independent as the keys are.
/// The multipliers are those of Chris Wellons's triple32 hash.
Bits draw(std::uint64_t key, int first) {
  Bits bits{};
  for (int lane = 0; lane < kLanes; ++lane) bits[lane] = lane;
  bits = (bits + (static_cast<std::uint32_t>(key) + first)) * 0xed5ad4bbU;
  bits = ((bits ^ (bits >> 16U)) + static_cast<std::uint32_t>(key >> 32U)) * 0xac4c1b51U;
  bits = (bits ^ (bits >> 15U)) * 0x31848babU;
  return bits ^ (bits >> 14U);
}

/// The high half of `bits * bound`, for bounds under 2^16.
Ints below(Bits bits, Ints bound) {
  const Bits low = ((bits & 0xffffU) * as_bits(bound)) >> 16U;
  return as_ints((((bits >> 16U) * as_bits(bound)) + low) >> 16U);
}

/// Plays one turn of the rounds in play. `choose(first, last)` gives each next spot, or 0.
template <class Choose>
void take_turn(RoundBlock& block, int seat, Choose choose) {
  const int vectors = block.live_count;
  int kept = 0;
  for (int vector = 0; vector < vectors; ++vector) {
    const int first = block.live[vector];
    const auto last = load<Ints>(block.last + first);
    const Ints spot = choose(first, last);
    const Ints next = last < 0 ? last : (spot == 0 ? ~(last + last + seat) : spot);
    store(block.last + first, next);
    block.live[kept] = first;
    kept += any(next >= 0) ? 1 : 0;
  }
  block.live_count = kept;
}

void remember(RoundBlock& block, int seat, int first, const Move* moves, Ints word) {
  store(block.steps[seat] + first, gather(&moves->steps, word));
  store(block.replies[seat] + first, gather(&moves->replies, word));
}

void start(RoundBlock& block) {
  block.live_count = kBlockRounds / kLanes;
  for (int first = 0; first < kBlockRounds; first += kLanes) {
    store(block.last + first, Ints{});
    block.live[first / kLanes] = first;
  }
}

void deal(RoundBlock& block, int seat, std::uint64_t key, const std::int32_t* columns,
          std::int32_t mask, const Move* moves) {
  for (int first = 0; first < kBlockRounds; first += kLanes) {
    const Ints bits = as_ints(draw(key, first));
    const Ints column = gather(columns, bits & mask);
    const Ints hand = (as_bits(bits) < as_bits(column & ~mask) ? bits : column) & mask;
    store(block.hand[seat] + first, hand);
    if (moves != nullptr) remember(block, seat, first, moves, (hand + 1) * kMoveWords);
  }
}

void open_uniformly(RoundBlock& block, std::uint64_t key, const std::int32_t* spots, int count) {
  for (int first = 0; first < kBlockRounds; first += kLanes) {
    store(block.last + first, gather(spots, below(draw(key, first), Ints{} + count)));
  }
}

void answer_uniformly(RoundBlock& block, int seat, std::uint64_t key, int top_step) {
  take_turn(block, seat, [&](int first, Ints last) {
    const Ints rise = below(draw(key, first), top_step + 1 - last);
    return (last + rise) & (rise != 0);
  });
}

void answer_uniformly_on(const Graph& graph, RoundBlock& block, int seat, std::uint64_t key) {
  take_turn(block, seat, [&](int first, Ints last) {
    const Ints spot = last & (last > 0);
    const Ints action = below(draw(key, first), gather(graph.actions, spot));
    return gather(graph.by_action, (spot * graph.width) + action);
  });
}

/// The step with which each hand answers the step `last`, or 0.
[[gnu::always_inline]] inline Ints answer(RoundBlock& block, int seat, std::uint64_t key,
                                          MoveTable table, int first, Ints last) {
  const auto steps = load<Ints>(block.steps[seat] + first);
  const Ints may_raise = (last >= ((steps >> 8) & 0xff)) & (last <= (steps >> 16));
  const Ints reply = (load<Ints>(block.replies[seat] + first) + last) & may_raise;
  const Ints mix = gather(table.mixes, reply);
  const Ints base = as_ints(as_bits(mix) >> table.size_bits);
  const Ints size = mix - (base << table.size_bits) + 1;
  // The whole part of draw * size picks the column, and the fraction meets its threshold.
  const Bits bits = draw(key, first);
  const Ints picked = below(bits, size);
  const Ints column = gather(&table.moves->column, (base + picked) * kMoveWords);
  const Ints place = bits * as_bits(size) < as_bits(column & ~0xff) ? picked : column & 0xff;
  remember(block, seat, first, table.moves, (base + place) * kMoveWords);
  return load<Ints>(block.steps[seat] + first) & 0xff;
}

void follow(RoundBlock& block, int seat, std::uint64_t key, MoveTable table) {
  take_turn(block, seat,
            [&](int first, Ints last) { return answer(block, seat, key, table, first, last); });
}

void follow_on(const Graph& graph, RoundBlock& block, int seat, std::uint64_t key,
               MoveTable table) {
  take_turn(block, seat, [&](int first, Ints last) {
    const Ints spot = last & (last > 0);
    const Ints step = answer(block, seat, key, table, first, gather(graph.step, spot));
    return gather(graph.by_step, (spot * graph.width) + step);
  });
}

}  // namespace

const SelfPlayKernels self_play{.start = start,
                                .deal = deal,
                                .open_uniformly = open_uniformly,
                                .answer_uniformly = answer_uniformly,
                                .follow = follow,
                                .answer_uniformly_on = answer_uniformly_on,
                                .follow_on = follow_on};

}  // namespace dudo::kernels::DUDO_ISA
