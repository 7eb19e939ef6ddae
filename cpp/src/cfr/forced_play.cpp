#include "cfr/forced_play.hpp"

#include <algorithm>
#include <cmath>

#include "dudo/support/error.hpp"

namespace dudo::cfr {
namespace {

Rung last_rung(const ForcedPlay& node) { return node.move().rung; }

void check_is_whole(std::span<const Choice> mix) {
  double total = 0;
  for (const Choice choice : mix) total += choice.probability >= 0 ? choice.probability : INFINITY;
  if (std::abs(total - 1) > kNegligible / 2) {
    throw InputError("a pin's probabilities must be at least 0, and add up to 1");
  }
}

}  // namespace

ForcedPlay::ForcedPlay(const Subgame& subgame, std::span<const Pin> pins,
                       std::span<const Rung> openings) {
  const Round& round = subgame.round();
  for (const Rung rung : openings) hold(round.spots(), rung);
  Pin given{.history = {}, .hand = 0, .mix = {}};
  for (const Rung rung : subgame.history()) {
    given.mix = {{.rung = rung, .probability = 1}};
    const int hands = round.hands(player_after(given.history.size())).size();
    for (given.hand = 0; given.hand < hands; ++given.hand) add(round, given);
    given.history.push_back(rung);
  }
  for (const Pin& pin : pins) {
    validate(subgame, pin);
    check_is_whole(pin.mix);
    add(round, pin);
  }
}

const ForcedPlay* ForcedPlay::after(const ForcedPlay* from, int rung) {
  if (from == nullptr) return nullptr;
  const auto found = std::ranges::find(from->children_, rung, last_rung);
  return found == from->children_.end() ? nullptr : &*found;
}

double ForcedPlay::chance(int hand, int rung) const {
  double total = 0;
  for (const Choice choice : mixes_[hand]) total += choice.rung == rung ? choice.probability : 0;
  return total;
}

ForcedPlay& ForcedPlay::hold(const Spots& spots, Rung rung) {
  const auto place = std::ranges::lower_bound(children_, rung, {}, last_rung);
  if (place != children_.end() && last_rung(*place) == rung) return *place;
  return *children_.insert(place, ForcedPlay({.rung = rung, .to = spots.after(move_.to, rung)}));
}

void ForcedPlay::add(const Round& round, const Pin& pin) {
  ForcedPlay* node = this;
  for (const Rung rung : pin.history) node = &node->hold(round.spots(), rung);
  if (node->pins(pin.hand)) throw InputError("a hand is pinned twice after one history");
  node->mixes_.resize(round.hands(player_after(pin.history.size())).size());
  node->mixes_[pin.hand] = pin.mix;
  node->pinned_.push_back(pin.hand);
  for (const Choice choice : pin.mix) {
    if (choice.rung != Choice::kChallenge) node->hold(round.spots(), choice.rung);
  }
}

}  // namespace dudo::cfr
