// A round's claims, hands and information sets.

#include <algorithm>

#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

static_assert(DUDO_MAX_CLAIMS == kMaxMultiwayPlayers * kMaxDice * kMaxFaces);

const InfosetIndex& dudo_game::index() const {
  if (!lone_round) throw InputError("this needs a round, and the game is a match");
  return *lone_round;
}

std::vector<Rung> dudo_game::history(const int* claims, int num_claims) const {
  const Ladder& ladder = round().ladder();
  std::vector<Claim> made;
  for (const int given : input("claims", claims, num_claims, ladder.size())) {
    const Action move = action(given);
    if (!move.is_claim()) throw IllegalMoveError(to_string(move) + " ends the round");
    made.push_back(move.claim());
  }
  return ladder.rungs_of(made);
}

Infoset dudo_game::infoset(const int* hand, int dice, const int* claims, int num_claims) const {
  std::vector<Rung> rungs = history(claims, num_claims);
  const Hands& hands = round().hands(round().seat_after(rungs.size()));
  return {.hand = hands.index(faces("hand", hand, dice, kMaxDice)), .history = std::move(rungs)};
}

void dudo_game::write(const Infoset& known, dudo_infoset& infoset) const {
  infoset.index = index().index(known);
  infoset.seat = round().seat_after(known.history.size());
  const auto roll = round().hands(infoset.seat).hand(known.hand);
  infoset.dice = static_cast<int>(roll.size());
  std::ranges::transform(roll, std::begin(infoset.hand), number);
  infoset.num_claims = 0;
  for (const Rung rung : known.history)
    infoset.claims[infoset.num_claims++] = round().action_id(rung);
}

dudo_status dudo_round_describe(const dudo_game* round, dudo_round_info* info) {
  return guarded([&] {
    const InfosetIndex& index = checked(round).index();
    required(info, "info") = {
        .num_claims = index.round().ladder().size(), .num_hands = {}, .num_infosets = {}};
    for (Seat seat = 0; seat < index.round().players(); ++seat) {
      info->num_hands[seat] = index.round().hands(seat).size();
      info->num_infosets[seat] = index.fits() ? index.size(seat) : std::int64_t{DUDO_NONE};
    }
  });
}

dudo_status dudo_round_claims(const dudo_game* round, int* actions, int size) {
  return guarded([&] {
    const Ladder& ladder = checked(round).round().ladder();
    std::ranges::transform(ladder.claims(), output("actions", actions, size, ladder.size()).begin(),
                           [&](Claim claim) { return round->id(claim); });
  });
}

dudo_status dudo_round_legal(const dudo_game* round, const int* claims, int num_claims,
                             uint8_t* mask, int size) {
  return guarded([&] {
    const std::vector<Rung> history = checked(round).history(claims, num_claims);
    std::ranges::copy(action_mask(round->round(), history),
                      output("mask", mask, size, round->num_actions).begin());
  });
}

dudo_status dudo_round_hand(const dudo_game* round, int seat, int hand, int* faces, int size,
                            double* probability) {
  return guarded([&] {
    const Hands& hands = checked(round).round().hands(checked(round).seat(seat));
    const std::span roll = output("faces", faces, size, hands.dice());
    in_range("hand", hand, 0, hands.size() - 1);
    required(probability, "probability") = hands.probabilities()[hand];
    std::ranges::transform(hands.hand(hand), roll.begin(), number);
  });
}

dudo_status dudo_round_index(const dudo_game* round, const int* hand, int dice, const int* claims,
                             int num_claims, int64_t* index) {
  return guarded([&] {
    const Infoset known = checked(round).infoset(hand, dice, claims, num_claims);
    required(index, "index") = round->index().index(known);
  });
}

dudo_status dudo_round_infoset(const dudo_game* round, int seat, int64_t index,
                               dudo_infoset* infoset) {
  return guarded([&] {
    const Seat mover = checked(round).seat(seat);
    const Infoset known = round->index().infoset(mover, index);
    round->write(known, required(infoset, "infoset") = {});
  });
}
