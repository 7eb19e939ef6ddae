#include "dudo/env/observation.hpp"

#include <algorithm>
#include <cstring>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

// Sixteen bytes are a vector on every processor, so these need no kernel.
using Bytes [[gnu::vector_size(16)]] = std::int8_t;
using Words [[gnu::vector_size(16)]] = std::uint64_t;

constexpr int kFacesInWord = 8;
constexpr int kMaskRun = sizeof(Bytes);

/// A byte for each of the lowest `kFacesInWord` nibbles.
void put_nibbles(std::uint8_t* to, std::uint64_t nibbles) {
  const auto even = __builtin_bit_cast(Bytes, Words{nibbles});
  const auto odd = __builtin_bit_cast(Bytes, Words{nibbles >> 4U});
  const Bytes bytes =
      __builtin_shufflevector(even, odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23) &
      15;
  std::memcpy(to, &bytes, kFacesInWord);
}

/// Which of `kMaskRun` heights are above the last.
void put_above(bool* legal, const std::int8_t* heights, std::int8_t last) {
  Bytes run;
  std::memcpy(&run, heights, sizeof(run));
  run = (run > last) & 1;
  std::memcpy(legal, &run, sizeof(run));
}

}  // namespace

ObservationLayout::ObservationLayout(const Match& match)
    : dice(hand + match.rules().faces),
      seat(dice + match.players()),
      opener(seat + 1),
      palifico(opener + 1),
      last_claim(palifico + 1),
      claims(last_claim + 2),
      size(claims + match.action_ids().challenge()) {}

Observer::Observer(const Match& match)
    : match_(match),
      ids_(match.action_ids()),
      layout_(match),
      is_strict_(Ladder(match.rules(), 1).strict()),
      row_size_(ids_.calza()) {
  const int bands = (ids_.challenge() / static_cast<int>(kBand)) + 2;
  heights_.resize(row(1, bands));
  for (int dice = 1; dice <= match.total_dice(); ++dice) {
    const Ladder ladder(match.rules(), dice);
    for (int rung = 0; rung < ladder.size(); ++rung) {
      const int id = ids_.of(ladder.claim(rung));
      if (ladder.may_open(rung)) heights_[row(dice, 0) + id] = kBand;
      for (int band = 1, height = rung; height > 0; ++band, height -= kBand) {
        heights_[row(dice, band) + id] = static_cast<std::int8_t>(std::min<int>(height, kBand));
      }
    }
    for (int band = 1; band < bands; ++band) heights_[row(dice, band) + ids_.challenge()] = kBand;
  }
}

void Observer::validate(const View& view) const {
  const Position& position = view.position();
  bool fits = position.players() == match_.players() && view.rules().faces == ids_.faces;
  for (Seat seat = 0; fits && seat < position.players(); ++seat) {
    fits = position.dice(seat) <= match_.dice()[seat];
  }
  if (!fits) throw InputError("this view is not from the environment's game: " + to_string(view));
}

void Observer::write_observation(const View& view, std::uint8_t* __restrict observation) const {
  const Position& position = view.position();
  // Local copies: the compiler must assume that a byte which is written could be any member.
  const ActionIds ids = ids_;
  const Seat viewer = view.seat();
  const int players = position.players();
  const auto relative = [&](Seat seat) { return seat - viewer + (seat < viewer ? players : 0); };
  std::uint8_t* next = observation + ids.faces;
  const auto put = [&](int value) { *next++ = static_cast<std::uint8_t>(value); };

  // The parts go in the order of the layout, so they cover the zeros that follow the last face.
  put_nibbles(observation, view.hand().bits());
  if (ids.faces > kFacesInWord) put_nibbles(observation + kFacesInWord, view.hand().bits() >> 32U);
  for (Seat seat = viewer, left = players; left > 0; --left) {
    put(position.dice(seat));
    seat = seat + 1 == players ? 0 : seat + 1;
  }
  put(viewer);
  put(relative(position.opener()));
  put(position.palifico() ? 1 : 0);
  Claim last{};
  position.for_each_claim([&](Seat maker, Claim claim) {
    next[2 + ids.of(claim)] = static_cast<std::uint8_t>(1 + relative(maker));
    last = claim;
  });
  put(last.quantity);
  put(number(last.face));
}

void Observer::write_mask(const Position& position, std::span<bool> mask) const {
  const int size = row_size_;
  const std::int8_t* heights = heights_at(position);
  const std::int8_t last = height_of_last(position);
  bool* __restrict legal = mask.data();
  if (!is_plain(position)) {
    std::fill_n(legal, size, false);
    for (int rung = position.last_rung() + 1; rung < position.end_rung(); ++rung) {
      legal[ids_.of(position.ladder().claim(rung))] = position.may_claim(rung);
    }
    legal[ids_.challenge()] = position.may_challenge();
  } else if (size < kMaskRun) {
    for (int id = 0; id < size; ++id) legal[id] = heights[id] > last;
  } else {
    // The last run overlaps the one before it.
    const int tail = size - kMaskRun;
    for (int id = 0; id < tail; id += kMaskRun) put_above(legal + id, heights + id, last);
    put_above(legal + tail, heights + tail, last);
  }
  if (std::ssize(mask) > size) legal[size] = position.may_calza();
}

}  // namespace dudo
