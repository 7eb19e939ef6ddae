#include "dudo/game/infosets.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "dudo/game/position.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr std::int64_t kPadding = -1;
constexpr unsigned kIndexWordBits = 64;
constexpr int kMostRoundClaims = kMaxMultiwayPlayers * kMaxDice * kMaxFaces;
static_assert(kMostRoundClaims + 32 <= sizeof(WideIndex) * 8);

/// Arithmetic on the lowest words of wide numbers.
struct WideArithmetic {
  int words;

  void add(WideIndex& sum, const std::uint64_t* term) const {
    __uint128_t carry = 0;
    for (int at = 0; at < words; ++at, carry >>= kIndexWordBits) {
      carry += static_cast<__uint128_t>(sum[at]) + term[at];
      sum[at] = static_cast<std::uint64_t>(carry);
    }
  }
  /// Takes `term` away, and returns true, unless it is the larger.
  bool take(WideIndex& from, const std::uint64_t* term) const {
    WideIndex rest{};
    __int128_t borrow = 0;
    for (int at = 0; at < words; ++at, borrow >>= kIndexWordBits) {
      borrow += static_cast<__int128_t>(from[at]) - term[at];
      rest[at] = static_cast<std::uint64_t>(borrow);
    }
    if (borrow == 0) from = rest;
    return borrow == 0;
  }
  void multiply_and_add(WideIndex& value, int factor, int term) const {
    __uint128_t carry = term;
    for (int at = 0; at < words; ++at, carry >>= kIndexWordBits) {
      carry += static_cast<__uint128_t>(value[at]) * factor;
      value[at] = static_cast<std::uint64_t>(carry);
    }
  }
  /// Returns the remainder.
  int divide(WideIndex& value, int divisor) const {
    __uint128_t rest = 0;
    for (int at = words - 1; at >= 0; --at) {
      rest = (rest << kIndexWordBits) | value[at];
      value[at] = static_cast<std::uint64_t>(rest / divisor);
      rest %= divisor;
    }
    return static_cast<int>(rest);
  }
};

bool is_wide_below(const WideIndex& left, const WideIndex& right) {
  return std::lexicographical_compare(left.rbegin(), left.rend(), right.rbegin(), right.rend());
}

/// A history is a set of rungs.
int index_words(const AnyRound& round) {
  unsigned hands = 0;
  for (Seat seat = 0; seat < round.players(); ++seat) hands |= round.hands(seat).size();
  return static_cast<int>((round.ladder().size() + std::bit_width(hands)) / kIndexWordBits) + 1;
}

/// The moves after which play goes on.
std::span<const Spots::Move> claims(const Spots& spots, Spot spot) {
  const auto moves = spots.moves(spot);
  const bool has_calza = !moves.empty() && moves.back().rung == spots.calza_rung();
  return moves.first(moves.size() - (has_calza ? 1 : 0));
}

}  // namespace

// Spots with one tally agree on which higher claims may follow, and where those lead. So they share
// a row, and the table stays small in the largest round.
std::size_t InfosetIndex::place_of(int wait, Spot spot, Rung claim) const {
  const Spots& spots = round_.spots();
  const std::size_t row = spot == kStart ? 0 : 1 + spots.tally(spot);
  return ((((row * round_.players()) + wait) * spots.calza_rung()) + claim) * words_;
}

InfosetIndex::InfosetIndex(AnyRound round) : round_(std::move(round)), words_(index_words(round_)) {
  const Spots& spots = round_.spots();
  const int players = round_.players();
  const WideArithmetic wide{words_};
  before_.resize(std::size_t{1} * (1 + spots.tallies()) * players * spots.calza_rung() * words_);
  // A seat's histories from a spot on, by its wait there.
  std::vector<std::vector<WideIndex>> histories(spots.size(), std::vector<WideIndex>(players));
  for (auto spot = static_cast<Spot>(spots.size() - 1); spot >= kStart; --spot) {
    const auto next = claims(spots, spot);
    for (int wait = 0; wait < players; ++wait) {
      WideIndex count{wait == 0 ? 1U : 0U};
      for (std::size_t place = 0; place < next.size(); ++place) {
        const auto claim = next[spot == kStart ? place : next.size() - 1 - place];
        std::copy_n(count.begin(), words_, &before_[place_of(wait, spot, claim.rung)]);
        wide.add(count, histories[claim.to][after(wait)].data());
      }
      histories[spot][wait] = count;
    }
  }
  sizes_ = histories[kStart];
  for (Seat seat = 0; seat < players; ++seat) {
    wide.multiply_and_add(sizes_[seat], round_.hands(seat).size(), 0);
    fits_ = fits_ && is_wide_below(sizes_[seat], {INT64_MAX});
  }
}

void InfosetIndex::check_fits() const {
  if (fits_) return;
  throw TooLargeError(
      "this round has more than 2^63 information sets, so 64-bit integers cannot index them; "
      "Python and C++ index any round one at a time");
}

WideIndex InfosetIndex::wide_size(Seat seat) const {
  round_.check_seat(seat);
  return sizes_[seat];
}

std::int64_t InfosetIndex::size(Seat seat) const {
  check_fits();
  return static_cast<std::int64_t>(wide_size(seat)[0]);
}

WideIndex InfosetIndex::wide_index(int hand, std::span<const Rung> history) const {
  const WideArithmetic wide{words_};
  const Seat seat = round_.seat_after(history.size());
  WideIndex index{};
  Spot spot = kStart;
  for (int wait = seat; const Rung claim : history) {
    wide.add(index, &before_[place_of(wait, spot, claim)]);
    spot = round_.spots().after(spot, claim);
    wait = after(wait);
  }
  wide.multiply_and_add(index, round_.hands(seat).size(), hand);
  return index;
}

WideIndex InfosetIndex::wide_index(const View& view) const {
  std::array<Face, kMaxDice> roll{};
  std::size_t dice = 0;
  for (int face = 1; face <= view.rules().faces; ++face) {
    for (int left = view.hand().showing(face_of(face)); left > 0; --left) {
      roll[dice++] = face_of(face);
    }
  }
  std::array<Rung, kMostRoundClaims> history;  // NOLINT(*-member-init): only its start is read.
  std::size_t made = 0;
  const Ladder& ladder = round_.ladder();
  view.position().for_each_claim([&](Seat, Claim claim) { history[made++] = ladder.rung(claim); });
  return wide_index(round_.hands(view.seat()).index({roll.data(), dice}), {history.data(), made});
}

std::int64_t InfosetIndex::index(const Infoset& infoset) const {
  check_fits();
  return static_cast<std::int64_t>(wide_index(infoset.hand, infoset.history)[0]);
}

Infoset InfosetIndex::infoset(Seat seat, std::int64_t index) const {
  if (const std::int64_t end = size(seat); index < 0 || index >= end) {
    throw InputError("index must be from 0 to " + std::to_string(end - 1) + ", not " +
                     std::to_string(index));
  }
  return infoset(seat, WideIndex{static_cast<std::uint64_t>(index)});
}

Infoset InfosetIndex::infoset(Seat seat, WideIndex index) const {
  if (!is_wide_below(index, wide_size(seat))) {
    throw InputError("index must be below the seat's number of information sets");
  }
  const WideArithmetic wide{words_};
  Infoset found{.hand = wide.divide(index, round_.hands(seat).size()), .history = {}};
  Spot spot = kStart;
  for (int wait = seat; wait > 0 || index != WideIndex{}; wait = after(wait)) {
    // The last claim, in the order of the numbers, whose histories do not start after the index.
    const auto next = claims(round_.spots(), spot);
    for (std::size_t place = 0; place < next.size(); ++place) {
      const auto claim = next[spot == kStart ? next.size() - 1 - place : place];
      if (!wide.take(index, &before_[place_of(wait, spot, claim.rung)])) continue;
      found.history.push_back(claim.rung);
      spot = claim.to;
      break;
    }
  }
  return found;
}

std::vector<std::uint8_t> action_mask(const AnyRound& round, std::span<const Rung> history) {
  std::vector<std::uint8_t> legal(round.num_actions());
  for (const auto move : round.spots().moves(round.spots().after(history))) {
    legal[round.action_id(move.rung)] = 1;
  }
  legal[round.action_ids().challenge()] = history.empty() ? 0 : 1;
  return legal;
}

Infoset read_infoset(const AnyRound& round, std::span<const std::int64_t> roll,
                     std::span<const std::int64_t> action_ids) {
  while (!action_ids.empty() && action_ids.back() == kPadding) {
    action_ids = action_ids.first(action_ids.size() - 1);
  }
  const ActionIds ids = round.action_ids();
  std::vector<Claim> claims;
  claims.reserve(action_ids.size());
  for (const std::int64_t id : action_ids) {
    if (id < 0 || id >= ids.challenge()) {
      throw InputError("a history holds claims' ids from 0 to " +
                       std::to_string(ids.challenge() - 1) + " and then -1 as padding, not " +
                       std::to_string(id));
    }
    claims.push_back(ids.claim(static_cast<int>(id)));
  }
  std::vector<Face> faces;
  faces.reserve(roll.size());
  for (const std::int64_t die : roll) {
    if (die < 1 || die > ids.faces) {
      throw InputError("a die shows 1 to " + std::to_string(ids.faces) + ", not " +
                       std::to_string(die));
    }
    faces.push_back(face_of(static_cast<int>(die)));
  }
  return {.hand = round.hands(round.seat_after(claims.size())).index(faces),
          .history = round.ladder().rungs_of(claims)};
}

void write_infoset(const AnyRound& round, int hand, std::span<const Rung> history,
                   std::span<std::int64_t> roll, std::span<std::int64_t> action_ids) {
  std::ranges::transform(round.hands(round.seat_after(history.size())).hand(hand), roll.begin(),
                         number);
  const ActionIds ids = round.action_ids();
  const auto id_of = [&](Rung rung) { return ids.of(round.ladder().claim(rung)); };
  std::fill(std::ranges::transform(history, action_ids.begin(), id_of).out, action_ids.end(),
            kPadding);
}

}  // namespace dudo
