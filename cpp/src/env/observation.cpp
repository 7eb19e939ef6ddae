#include "dudo/env/observation.hpp"

#include "dudo/support/error.hpp"

namespace dudo {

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
      rungs_(row(match.total_dice() + 1, false), kNoRung) {
  for (int dice = 1; dice <= match.total_dice(); ++dice) {
    const Ladder ladder(match.rules(), dice);
    for (int rung = 0; rung < ladder.size(); ++rung) {
      const int id = ids_.of(ladder.claim(rung));
      rungs_[row(dice, true) + id] = static_cast<Rung>(rung);
      if (ladder.may_open(rung)) rungs_[row(dice, false) + id] = static_cast<Rung>(rung);
    }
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
  const ObservationLayout layout = layout_;
  const ActionIds ids = ids_;
  const Seat viewer = view.seat();
  const Hand hand = view.hand();
  const int players = position.players();
  const auto relative = [&](Seat seat) { return seat - viewer + (seat < viewer ? players : 0); };
  const auto put = [&](int at, int value) { observation[at] = static_cast<std::uint8_t>(value); };

  for (int face = 0; face < ids.faces; ++face) {
    put(layout.hand + face, hand.showing(face_of(face + 1)));
  }
  for (Seat seat = 0; seat < players; ++seat) {
    put(layout.dice + relative(seat), position.dice(seat));
  }
  put(layout.seat, viewer);
  put(layout.opener, relative(position.opener()));
  put(layout.palifico, position.palifico() ? 1 : 0);
  position.for_each_claim([&](Seat maker, Claim claim) {
    put(layout.claims + ids.of(claim), 1 + relative(maker));
    put(layout.last_claim, claim.quantity);
    put(layout.last_claim + 1, number(claim.face));
  });
}

void Observer::write_mask(const Position& position, std::span<bool> mask) const {
  const int claims = ids_.challenge();
  bool* __restrict legal = mask.data();
  if (position.palifico() || position.ladder().strict() || position.end_rung() == 0) {
    for (int id = 0; id < claims; ++id) legal[id] = position.is_legal(ids_.claim(id));
  } else {
    // The usual case is one comparison, which the compiler vectorises.
    const Rung* rungs = &rungs_[row(position.total_dice(), position.may_challenge())];
    const Rung last = position.last_rung();
    for (int id = 0; id < claims; ++id) legal[id] = rungs[id] > last;
  }
  legal[claims] = position.may_challenge();
  if (std::ssize(mask) > ids_.calza()) legal[ids_.calza()] = position.may_calza();
}

}  // namespace dudo
