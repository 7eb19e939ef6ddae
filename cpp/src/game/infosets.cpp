#include "dudo/game/infosets.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr std::int64_t kPadding = -1;
constexpr std::int64_t kMostIndices = std::numeric_limits<std::int64_t>::max();

[[noreturn]] void refuse_size() {
  throw TooLargeError(
      "this round has more than 2^63 information sets, so a batch cannot index them; ask for "
      "one at a time");
}

/// The moves after which play goes on.
std::span<const Spots::Move> claims(const Spots& spots, Spot spot) {
  const auto moves = spots.moves(spot);
  const bool has_calza = !moves.empty() && moves.back().rung == spots.calza_rung();
  return moves.first(moves.size() - (has_calza ? 1 : 0));
}

}  // namespace

InfosetIndex::InfosetIndex(Round round) : round_(std::move(round)) {
  const Spots& spots = round_.spots();
  const int rungs = round_.ladder().size();
  for (auto& table : before_) table.resize(static_cast<std::size_t>(spots.size()) * rungs);
  // A player's histories from a spot on, by whether it is that player's turn. A count stops at
  // kMostIndices, which is no fault at a spot that play never reaches.
  std::vector<std::array<std::int64_t, 2>> histories(spots.size());
  for (int spot = spots.size() - 1; spot >= kStart; --spot) {
    const auto next = claims(spots, static_cast<Spot>(spot));
    for (const int own_turn : {0, 1}) {
      std::int64_t count = own_turn;
      for (std::size_t place = 0; place < next.size(); ++place) {
        const auto claim = next[spot == kStart ? place : next.size() - 1 - place];
        before_[own_turn][(spot * rungs) + claim.rung] = count;
        count += std::min(histories[claim.to][1 - own_turn], kMostIndices - count);
      }
      histories[spot][own_turn] = count;
    }
  }
  histories_ = {histories[kStart][1], histories[kStart][0]};
  for (const Player player : kPlayers) {
    if (histories_[seat(player)] >= kMostIndices / round_.hands(player).size()) refuse_size();
  }
}

std::int64_t InfosetIndex::size(Player player) const {
  return histories_[seat(player)] * round_.hands(player).size();
}

std::int64_t InfosetIndex::index(const Infoset& infoset) const {
  const Player player = player_after(infoset.history.size());
  std::int64_t place = 0;
  Spot spot = kStart;
  bool own_turn = player == Player::kOpener;
  for (const Rung claim : infoset.history) {
    place += before(own_turn, spot, claim);
    spot = round_.spots().after(spot, claim);
    own_turn = !own_turn;
  }
  return (place * round_.hands(player).size()) + infoset.hand;
}

Infoset InfosetIndex::infoset(Player player, std::int64_t index) const {
  if (index < 0 || index >= size(player)) {
    throw InputError("index must be from 0 to " + std::to_string(size(player) - 1) + ", not " +
                     std::to_string(index));
  }
  const int hands = round_.hands(player).size();
  Infoset found{.hand = static_cast<int>(index % hands), .history = {}};
  std::int64_t place = index / hands;
  Spot spot = kStart;
  for (bool own_turn = player == Player::kOpener; place > 0 || !own_turn; own_turn = !own_turn) {
    const auto next = claims(round_.spots(), spot);
    const auto not_past = [&](Spots::Move claim) {
      return before(own_turn, spot, claim.rung) <= place;
    };
    const Spots::Move claim = spot == kStart ? *std::find_if(next.rbegin(), next.rend(), not_past)
                                             : *std::ranges::find_if(next, not_past);
    place -= before(own_turn, spot, claim.rung);
    found.history.push_back(claim.rung);
    spot = claim.to;
  }
  return found;
}

Infoset read_infoset(const Round& round, std::span<const std::int64_t> roll,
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
  return {.hand = round.hands(player_after(claims.size())).index(faces),
          .history = round.ladder().rungs_of(claims)};
}

void write_infoset(const Round& round, int hand, std::span<const Rung> history,
                   std::span<std::int64_t> roll, std::span<std::int64_t> action_ids) {
  std::ranges::transform(round.hands(player_after(history.size())).hand(hand), roll.begin(),
                         number);
  const ActionIds ids = round.action_ids();
  const auto id_of = [&](Rung rung) { return ids.of(round.ladder().claim(rung)); };
  std::fill(std::ranges::transform(history, action_ids.begin(), id_of).out, action_ids.end(),
            kPadding);
}

}  // namespace dudo
