#include "kernels/self_play.hpp"

#include "kernels/sparse_vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

using Bits [[gnu::vector_size(DUDO_VECTOR_BYTES)]] = std::uint32_t;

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

/// The `steps` and the `replies` of some moves.
struct Stance {
  Ints steps;
  Ints replies;
};

Stance stance_after(const Move* moves, Ints move) {
  const Ints word = move * kMoveWords;
#if defined(__AVX512F__)
  // A gather costs by its lanes, and the two words lie side by side.
  const auto words = __builtin_bit_cast(__m512i, word);
  const auto pairs = [&](__m256i half) {
    return __builtin_bit_cast(
        Ints, _mm512_mask_i32gather_epi64(_mm512_setzero_si512(), 0xff, half, &moves->steps, 4));
  };
  const Ints low = pairs(_mm512_maskz_extracti64x4_epi64(0xf, words, 0));
  const Ints high = pairs(_mm512_maskz_extracti64x4_epi64(0xf, words, 1));
  return {
      __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30),
      __builtin_shufflevector(low, high, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29,
                              31)};
#else
  return {gather(&moves->steps, word), gather(&moves->replies, word)};
#endif
}

/// A gather from a table that fits in a vector.
Ints shuffle(Ints table, Ints index) {
#if defined(__AVX512F__)
  return __builtin_bit_cast(
      Ints, _mm512_maskz_permutexvar_epi32(0xffff, __builtin_bit_cast(__m512i, index),
                                           __builtin_bit_cast(__m512i, table)));
#elif defined(__AVX2__)
  return __builtin_bit_cast(Ints, _mm256_permutevar8x32_epi32(__builtin_bit_cast(__m256i, table),
                                                              __builtin_bit_cast(__m256i, index)));
#else
  Ints found{};
  for (int lane = 0; lane < kLanes; ++lane) found[lane] = table[index[lane]];
  return found;
#endif
}

Ints lane_numbers() {
  Ints numbers{};
  for (int lane = 0; lane < kLanes; ++lane) numbers[lane] = lane;
  return numbers;
}

/// The lanes in which a comparison is true.
struct Chosen {
  explicit Chosen(Ints mask) {
#if defined(__AVX512F__)
    const auto bits = _mm512_movepi32_mask(__builtin_bit_cast(__m512i, mask));
    count = __builtin_popcount(bits);
    lanes = __builtin_bit_cast(
        Ints, _mm512_maskz_compress_epi32(bits, __builtin_bit_cast(__m512i, lane_numbers())));
#elif defined(__AVX2__)
    const unsigned bits = _mm256_movemask_ps(__builtin_bit_cast(__m256, mask));
    count = __builtin_popcount(bits);
    // Each lane's number is a nibble, and the chosen ones close up.
    const unsigned nibbles = _pext_u32(0x76543210, _pdep_u32(bits, 0x11111111) * 0xf);
    lanes = as_ints((Bits{} + nibbles) >> as_bits(4 * lane_numbers())) & (kLanes - 1);
#else
    for (int lane = 0; lane < kLanes; ++lane) {
      places[lane] = count;
      count -= mask[lane];
    }
#endif
  }

  /// Writes them first, and then anything up to a whole vector.
  void write(std::int32_t* to, Ints values) const {
#if defined(__AVX2__)
    store(to, shuffle(values, lanes));
#else
    for (int lane = 0; lane < kLanes; ++lane) to[places[lane]] = values[lane];
#endif
  }

#if defined(__AVX2__)
  Ints lanes{};
#else
  int places[kLanes]{};
#endif
  int count = 0;
};

/// 32 random bits for the rounds at some places. For one round this is a bijection of the key's
/// low half, so that round's draws are exactly as uniform and independent as the keys are.
/// The multipliers are those of Chris Wellons's triple32 hash.
Bits draw(std::uint64_t key, Ints place) {
  Bits bits = (as_bits(place) + static_cast<std::uint32_t>(key)) * 0xed5ad4bbU;
  bits = ((bits ^ (bits >> 16U)) + static_cast<std::uint32_t>(key >> 32U)) * 0xac4c1b51U;
  bits = (bits ^ (bits >> 15U)) * 0x31848babU;
  return bits ^ (bits >> 14U);
}

/// The high half of `bits * bound`, for bounds under 2^16.
Ints below(Bits bits, Ints bound) {
  const Bits low = ((bits & 0xffffU) * as_bits(bound)) >> 16U;
  return as_ints((((bits >> 16U) * as_bits(bound)) + low) >> 16U);
}

/// What a turn knows of some rounds in play, and what the player does there.
struct Turn {
  Ints spot;
  Ints in_play;
  Bits bits;
  Stance stance;
};

/// Plays one turn of the rounds in play. `choose(turn)` gives each next spot, or 0, and may change
/// the stance. A round also ends here if the other player is sure to challenge.
template <class StepTo, class Choose>
void take_turn(RoundBlock& block, int seat, std::uint64_t key, StepTo step_to, Choose choose) {
  const int other = 1 - seat;
  const int rounds = block.in_play;
  const bool is_uniform[2]{block.is_uniform[0], block.is_uniform[1]};
  int kept = 0;
  int ended = block.ended;
  for (int first = 0; first < rounds; first += kLanes) {
    const auto read = [&](const std::int32_t* row) { return load<Ints>(row + first); };
    const Ints place = read(block.place);
    const Ints in_play = lane_numbers() < rounds - first;
    const Ints last = read(block.spot) & in_play;
    const Stance theirs{read(block.steps[other]), read(block.replies[other])};
    Turn turn{.spot = last,
              .in_play = in_play,
              .bits = draw(key, place),
              .stance = {read(block.steps[seat]), read(block.replies[seat])}};
    const Ints spot = choose(turn);
    const Ints step = is_uniform[other] ? Ints{} : step_to(spot);
    const Ints goes_on = in_play & (spot != 0) & (step >= ((theirs.steps >> 8) & 0xff)) &
                         (step <= (theirs.steps >> 16));

    const Chosen over(in_play & ~goes_on);
    const Ints ending = spot == 0 ? last + last + seat : spot + spot + other;
    over.write(block.endings + ended, (ending * kBlockRounds) + place);
    ended += over.count;

    const Chosen live(goes_on);
    live.write(block.place + kept, place);
    live.write(block.spot + kept, spot);
    const auto carry = [&](int owner, Stance stance) {
      if (is_uniform[owner]) return;  // Its stance is the same in every round.
      live.write(block.steps[owner] + kept, stance.steps);
      live.write(block.replies[owner] + kept, stance.replies);
    };
    carry(seat, turn.stance);
    carry(other, theirs);
    kept += live.count;
  }
  block.in_play = kept;
  block.ended = ended;
}

constexpr auto kOnLadder = [](Ints spot) { return spot; };
auto on(const Graph& graph) {
  return [steps = graph.step](Ints spot) { return gather(steps, spot); };
}

void start(RoundBlock& block, int rounds) {
  block.in_play = rounds;
  block.ended = 0;
  for (int first = 0; first < kBlockRounds; first += kLanes) {
    store(block.place + first, lane_numbers() + first);
    store(block.spot + first, Ints{});
  }
}

template <class ColumnAt, class StanceOf>
void deal_by(RoundBlock& block, int seat, std::uint64_t key, std::int32_t mask, ColumnAt column_at,
             StanceOf stance_of) {
  for (int first = 0; first < kBlockRounds; first += kLanes) {
    const Ints bits = as_ints(draw(key, lane_numbers() + first));
    const Ints column = column_at(bits & mask);
    const Ints hand = (as_bits(bits) < as_bits(column & ~mask) ? bits : column) & mask;
    const auto [steps, replies] = stance_of(hand);
    store(block.hand[seat] + first, hand);
    store(block.steps[seat] + first, steps);
    store(block.replies[seat] + first, replies);
  }
}

void deal(RoundBlock& block, int seat, std::uint64_t key, const std::int32_t* columns,
          std::int32_t mask, const Move* moves) {
  const auto column_at = [&](Ints index) { return gather(columns, index); };
  const auto stance_of = [&](Ints hand) {
    constexpr std::int32_t kAnyReply = 0xff << 16;
    return moves == nullptr ? Stance{Ints{} + kAnyReply, Ints{}} : stance_after(moves, hand + 1);
  };
  block.is_uniform[seat] = moves == nullptr;
  if (mask >= kLanes) return deal_by(block, seat, key, mask, column_at, stance_of);
  const Ints all_columns = column_at(lane_numbers() & mask);
  const Stance all = stance_of(lane_numbers() & mask);
  deal_by(
      block, seat, key, mask, [&](Ints index) { return shuffle(all_columns, index); },
      [&](Ints hand) { return Stance{shuffle(all.steps, hand), shuffle(all.replies, hand)}; });
}

void open_uniformly(RoundBlock& block, std::uint64_t key, const std::int32_t* spots, int count) {
  take_turn(block, 0, key, kOnLadder,
            [&](Turn& turn) { return gather(spots, below(turn.bits, Ints{} + count)); });
}

void answer_uniformly(RoundBlock& block, int seat, std::uint64_t key, int top_step) {
  take_turn(block, seat, key, kOnLadder, [&](Turn& turn) {
    const Ints rise = below(turn.bits, top_step + 1 - turn.spot);
    return (turn.spot + rise) & (rise != 0);
  });
}

void answer_uniformly_on(const Graph& graph, RoundBlock& block, int seat, std::uint64_t key) {
  take_turn(block, seat, key, on(graph), [&](Turn& turn) {
    // Only the start has no challenge.
    const Ints challenges = -(turn.spot != 0);
    const Ints action = below(turn.bits, gather(graph.actions, turn.spot) - 1 + challenges);
    return gather(graph.by_action, (turn.spot * graph.width) + action + 1 - challenges);
  });
}

/// The step with which each hand answers the step `last`, or 0.
[[gnu::always_inline]] inline Ints answer(Turn& turn, MoveTable table, Ints last) {
  const Ints mix = gather(table.mixes, (turn.stance.replies + last) & turn.in_play);
  const Ints base = as_ints(as_bits(mix) >> table.size_bits);
  const Ints size = mix - (base << table.size_bits) + 1;
  // The whole part of draw * size picks the column, and the fraction meets its threshold.
  const Ints picked = below(turn.bits, size);
  const Ints column = gather(&table.moves->column, (base + picked) * kMoveWords);
  const Ints place = turn.bits * as_bits(size) < as_bits(column & ~0xff) ? picked : column & 0xff;
  turn.stance = stance_after(table.moves, base + place);
  return turn.stance.steps & 0xff;
}

void follow(RoundBlock& block, int seat, std::uint64_t key, MoveTable table) {
  take_turn(block, seat, key, kOnLadder,
            [&](Turn& turn) { return answer(turn, table, turn.spot); });
}

void follow_on(const Graph& graph, RoundBlock& block, int seat, std::uint64_t key,
               MoveTable table) {
  take_turn(block, seat, key, on(graph), [&](Turn& turn) {
    const Ints step = answer(turn, table, gather(graph.step, turn.spot));
    return gather(graph.by_step, (turn.spot * graph.width) + step);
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
