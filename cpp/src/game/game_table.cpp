#include "dudo/game/game_table.hpp"

#include "dudo/support/error.hpp"

namespace dudo {

void GameTable::check_in_play() const {
  if (over()) throw IllegalMoveError(round_ended() ? "the round is over" : "the match is over");
}

double GameTable::payoff(Seat seat) const {
  return ending_ ? lone_round_->round().payoff(seat, *ending_) : table_.payoff(seat);
}

WideIndex GameTable::infoset_index() const {
  if (lone_round_ == nullptr) {
    throw InputError("only a round numbers its information sets, and this table plays a match");
  }
  if (round_ended()) throw InputError("the round is over, so no player is to move");
  return lone_round_->wide_index(table_.view(table_.player()));
}

std::optional<Reveal> GameTable::apply(Action action, Seat seat) {
  check_in_play();
  if (lone_round_ == nullptr || action.is_claim()) return table_.apply(action, seat);
  Table after = table_;
  const std::optional<Reveal> shown = after.apply(action, seat);
  if (after.keeps_past()) table_.set_past(after.past());
  if (shown) {
    ending_ = {shown->claimant, shown->caller, shown->claim.quantity, shown->count, shown->calza};
  }
  return shown;
}

std::uint64_t GameTable::resample(Seat seat, std::uint64_t seed) {
  constexpr std::uint64_t kStream = ~std::uint64_t{1};
  constexpr std::uint64_t kSeeds = 1'000'000'000'000'000;  // A spreadsheet keeps fifteen digits.
  const std::uint64_t own = Random(seed, kStream).next() % kSeeds;
  table_.resample(round_ended() ? table_.position().seats_in() : seat_bit(seat), Random(own, 0));
  return own;
}

}  // namespace dudo
