#include "kernels/self_play.hpp"

#include "kernels/lanes.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

using Bits [[gnu::vector_size(DUDO_VECTOR_BYTES)]] = std::uint32_t;

constexpr unsigned kPlaceBits = __builtin_ctz(kBlockRounds);
constexpr unsigned kHighestShift = 24;

Ints as_ints(Bits bits) { return __builtin_bit_cast(Ints, bits); }
Bits as_bits(Ints ints) { return __builtin_bit_cast(Bits, ints); }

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

Ints state_of(Ints highest, Ints spot, Ints place) {
  return as_ints(as_bits(highest) << kHighestShift) | (spot << kPlaceBits) | place;
}
Ints place_of(Ints state) { return state & (kBlockRounds - 1); }
Ints spot_of(Ints state) { return (state & ((1 << kHighestShift) - 1)) >> kPlaceBits; }
Ints highest_of(Ints state) { return as_ints(as_bits(state) >> kHighestShift); }

/// What a player does in some rounds.
struct Answer {
  Ints spot;  ///< 0 for a challenge.
  Ints step;  ///< Only to be compared with the other player's `highest`.
  Ints highest = Ints{} + kAnyReply;
  Ints replies{};
};

/// Plays one turn of the rounds in play. `choose(first, state)` gives the answers in those from
/// `first` on. A round also ends here if the other player is sure to challenge.
template <class Choose>
void take_turn(RoundBlock& block, int seat, Choose choose) {
  const int other = 1 - seat;
  const int rounds = block.in_play;
  const bool is_uniform[2]{block.is_uniform[0], block.is_uniform[1]};
  int kept = 0;
  int ended = block.ended;
  for (int first = 0; first < rounds; first += kLanes) {
    const Ints in_play = lane_numbers() + first < rounds;
    const Ints state = load<Ints>(block.state + first) & in_play;
    const Ints their_replies = load<Ints>(block.replies[other] + first);
    const Answer answer = choose(first, state);
    const Ints challenges = answer.spot == 0;
    const Ints ends = challenges | (answer.step > highest_of(state));

    const Chosen over(in_play & ends);
    const Ints ending = challenges ? (2 * spot_of(state)) + seat : (2 * answer.spot) + other;
    over.write(block.endings + ended, (ending << kPlaceBits) | place_of(state));
    ended += over.count;

    const Chosen live(in_play & ~ends);
    live.write(block.state + kept, state_of(answer.highest, answer.spot, place_of(state)));
    if (!is_uniform[seat]) live.write(block.replies[seat] + kept, answer.replies);
    if (!is_uniform[other]) live.write(block.replies[other] + kept, their_replies);
    kept += live.count;
  }
  block.in_play = kept;
  block.ended = ended;
}

template <class ColumnAt>
void deal_by(std::int32_t* hands, std::uint64_t key, std::int32_t mask, ColumnAt column_at) {
  for (int first = 0; first < kBlockRounds; first += kLanes) {
    const Ints bits = as_ints(draw(key, lane_numbers() + first));
    const Ints column = column_at(bits & mask);
    store(hands + first, (as_bits(bits) < as_bits(column & ~mask) ? bits : column) & mask);
  }
}

void deal(RoundBlock& block, int seat, std::uint64_t key, const std::int32_t* columns,
          std::int32_t mask) {
  const auto column_at = [&](Ints index) { return gather(columns, index); };
  if (mask >= kLanes) return deal_by(block.hand[seat], key, mask, column_at);
  const Ints all = column_at(lane_numbers() & mask);
  deal_by(block.hand[seat], key, mask, [&](Ints index) { return shuffle(all, index); });
}

void start(RoundBlock& block, int rounds, std::int32_t highest) {
  block.in_play = rounds;
  block.ended = 0;
  for (int first = 0; first < kBlockRounds; first += kLanes) {
    store(block.state + first, state_of(Ints{} + highest, Ints{}, lane_numbers() + first));
  }
  for (int seat = 0; seat < 2; ++seat) {
    if (block.is_uniform[seat]) continue;
    const std::int32_t stride = seat == 0 ? 1 : highest + 1;
    for (int at = 0; at < kBlockRounds; ++at)
      block.replies[seat][at] = block.hand[seat][at] * stride;
  }
}

void open_uniformly(RoundBlock& block, std::uint64_t key, const std::int32_t* spots, int count) {
  take_turn(block, 0, [&](int /*first*/, Ints state) {
    const Ints spot = gather(spots, below(draw(key, place_of(state)), Ints{} + count));
    return Answer{.spot = spot, .step = spot};
  });
}

void answer_uniformly(RoundBlock& block, int seat, std::uint64_t key, int top_step) {
  take_turn(block, seat, [&](int /*first*/, Ints state) {
    const Ints last = spot_of(state);
    const Ints rise = below(draw(key, place_of(state)), top_step + 1 - last);
    return Answer{.spot = (last + rise) & (rise != 0), .step = last + rise};
  });
}

void answer_uniformly_on(const Graph& graph, RoundBlock& block, int seat, std::uint64_t key) {
  take_turn(block, seat, [&](int /*first*/, Ints state) {
    const Ints last = spot_of(state);
    // Only the start has no challenge.
    const Ints challenges = -(last != 0);
    const Ints action =
        below(draw(key, place_of(state)), gather(graph.actions, last) - 1 + challenges);
    const Ints spot = gather(graph.by_action, (last * graph.width) + action + 1 - challenges);
    return Answer{.spot = spot,
                  .step = block.is_uniform[1 - seat] ? Ints{} : gather(graph.step, spot)};
  });
}

/// `step_to(spot)` is the step of the move that leads there, and `after(spot, step)` is where a
/// move leads. The columns are picked in a loop of their own, as short loops overlap best.
template <class StepTo, class After>
void follow_by(RoundBlock& block, int seat, std::uint64_t key, MoveTable table, StepTo step_to,
               After after) {
  constexpr int kColumnWords = sizeof(Column) / sizeof(std::int32_t);
  const int rounds = block.in_play;
  for (int first = 0; first < rounds; first += kLanes) {
    const Ints in_play = lane_numbers() + first < rounds;
    const Ints state = load<Ints>(block.state + first) & in_play;
    const Ints replies = load<Ints>(block.replies[seat] + first) & in_play;
    const Ints mix = gather(table.mixes, replies + step_to(spot_of(state)));
    const Ints base = as_ints(as_bits(mix) >> table.size_bits);
    const Ints size = mix - (base << table.size_bits) + 1;
    // The whole part of draw * size picks the column, and the fraction meets its threshold.
    const Bits bits = draw(key, place_of(state));
    store(block.column_word + first, (base + below(bits, size)) * kColumnWords);
    store(block.fraction + first, bits * as_bits(size));
  }
  const auto* words = reinterpret_cast<const std::int32_t*>(table.columns);
  take_turn(block, seat, [&](int first, Ints state) {
    const auto [threshold, both_steps, own_replies, alias_replies] =
        gather_four(words, block.column_word + first).word;
    const Ints own = load<Bits>(block.fraction + first) < as_bits(threshold);
    const Ints steps = own ? both_steps : both_steps >> 16;
    return Answer{.spot = after(spot_of(state), steps & 0xff),
                  .step = steps & 0xff,
                  .highest = (steps >> 8) & 0xff,
                  .replies = own ? own_replies : alias_replies};
  });
}

void follow(RoundBlock& block, int seat, std::uint64_t key, MoveTable table) {
  follow_by(
      block, seat, key, table, [](Ints spot) { return spot; },
      [](Ints /*spot*/, Ints step) { return step; });
}

void follow_on(const Graph& graph, RoundBlock& block, int seat, std::uint64_t key,
               MoveTable table) {
  follow_by(
      block, seat, key, table, [&](Ints spot) { return gather(graph.step, spot); },
      [&](Ints spot, Ints step) { return gather(graph.by_step, (spot * graph.width) + step); });
}

}  // namespace

const SelfPlayKernels self_play{.deal = deal,
                                .start = start,
                                .open_uniformly = open_uniformly,
                                .answer_uniformly = answer_uniformly,
                                .follow = follow,
                                .answer_uniformly_on = answer_uniformly_on,
                                .follow_on = follow_on};

}  // namespace dudo::kernels::DUDO_ISA
