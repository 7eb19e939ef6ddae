#include "dudo/game/table.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>
#include <vector>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

// A snapshot is the generator, four 16-bit fields, each seat's hand with its place in the top
// byte, and the claims.
constexpr std::size_t kFirstHand = 2;
constexpr std::size_t kFirstClaims = kFirstHand + kMaxPlayers;
constexpr unsigned kPlaceShift = 56;

}  // namespace

Table::Table(Match match, Random random)
    : match_(std::move(match)), random_(random), position_(match_) {
  restart(random);
}

Table::Table(Match match, Random random, std::span<const int> dice, Seat opener, bool palifico,
             unsigned had_palifico)
    : match_(std::move(match)), random_(random), position_(match_, dice, opener, palifico) {
  had_palifico_ = position_.down_to_one_die() | (had_palifico & (seat_bit(match_.players()) - 1));
  for (Seat seat = 0; seat < match_.players(); ++seat) {
    if (dice[seat] == 0) places_[seat] = static_cast<std::uint8_t>(position_.players_left() + 1);
  }
  start_round(opener, palifico);
}

void Table::restart(Random random) {
  random_ = random;
  if (past_) *past_ = Past();
  rounds_played_ = 0;
  had_palifico_ = 0;
  places_.fill(0);
  for (Seat seat = 0; seat < position_.players(); ++seat) {
    position_.set_dice(seat, position_.starting_dice(seat));
  }
  start_round(0, false);
}

void Table::deal(std::span<const Hand> hands) {
  if (std::cmp_not_equal(hands.size(), position_.players())) {
    throw InputError("the table needs " + std::to_string(position_.players()) + " hands, not " +
                     std::to_string(hands.size()));
  }
  for (Seat seat = 0; seat < position_.players(); ++seat) {
    if (hands[seat].size() != position_.dice(seat)) {
      throw InputError("seat " + std::to_string(seat) + " has " +
                       std::to_string(position_.dice(seat)) + " dice, not " +
                       std::to_string(hands[seat].size()));
    }
  }
  std::ranges::copy(hands, hands_.begin());
}

void Table::resample(Seats known, Random random) {
  random_ = random;
  // Each round takes one draw for each seat.
  for (int draw = 0; draw < rounds_played_ * position_.players(); ++draw) random_.next();
  for (Seat seat = 0; seat < position_.players(); ++seat) {
    const Hand rolled = Hand::roll(position_.dice(seat), position_.rules().faces, random_);
    if ((known & seat_bit(seat)) == 0) hands_[seat] = rolled;
  }
}

std::optional<Reveal> Table::apply(Action action, Seat seat) {
  if (seat == player()) return apply(action);
  if (!action.is_calza() || !position_.may_calza(seat)) position_.refuse(action, seat);
  return call(action, seat);
}

Reveal Table::call(Action action, Seat caller) {
  if (!position_.is_legal(action)) position_.refuse(action);
  const Claim claim = position_.last_claim();
  Call made{.claimant = position_.claimant(),
            .caller = caller,
            .quantity = claim.quantity,
            .count = 0,
            .calza = action.is_calza()};
  for (Seat seat = 0; seat < position_.players(); ++seat) {
    made.count += hands_[seat].count(position_.rules(), claim.face);
  }
  const Outcome outcome = outcome_of(position_.rules(), made, position_.seats_in());
  const Reveal reveal{.claim = claim,
                      .claimant = made.claimant,
                      .caller = caller,
                      .count = made.count,
                      .calza = made.calza,
                      .caller_right = outcome.caller_right};
  if (past_) remember(reveal, outcome);
  next_round(outcome);
  return reveal;
}

void Table::remember(const Reveal& reveal, const Outcome& outcome) {
  FinishedRound round{.position = position_,
                      .call = reveal.calza ? Action::calza() : Action::challenge(),
                      .caller = reveal.caller,
                      .caller_right = reveal.caller_right,
                      .count = reveal.count,
                      .shown = hands_};
  for (Seat seat = 0; seat < position_.players(); ++seat) {
    const int held = position_.dice(seat);
    const int left = outcome.dice_after(seat, held, position_.starting_dice(seat));
    round.dice_change[seat] = static_cast<std::int8_t>(left - held);
  }
  past_ = past().then(match_, round);
}

inline void Table::next_round(const Outcome& outcome) {
  ++rounds_played_;
  const Seats were_in = position_.seats_in();
  Seats first_drops = 0;
  for (Seats rest = outcome.affected; rest != 0; rest &= rest - 1) {
    const Seat seat = std::countr_zero(rest);
    const int dice = outcome.dice_after(seat, position_.dice(seat), position_.starting_dice(seat));
    if (dice == 1 && position_.dice(seat) > 1)
      first_drops |= seat_bit(seat) & ~Seats{had_palifico_};
    position_.set_dice(seat, dice);
  }
  const int left = position_.players_left();
  for (Seats out = were_in & ~position_.seats_in(); out != 0; out &= out - 1) {
    places_[std::countr_zero(out)] = static_cast<std::uint8_t>(left + 1);
  }
  had_palifico_ |= first_drops;
  const bool palifico = match_.rules().palifico && left > 2 && first_drops != 0;
  start_round(outcome.opener(palifico ? first_drops : position_.seats_in(), position_.opener()),
              palifico);
}

void Table::start_round(Seat opener, bool palifico) {
  position_.start_round(opener, palifico, had_palifico_);
  const int faces = position_.rules().faces;
  for (Seat seat = 0; seat < position_.players(); ++seat) {
    hands_[seat] = Hand::roll(position_.dice(seat), faces, random_);
  }
  find_winner();
  if (winner_ != kNoSeat || rounds_played_ == kMaxRounds) position_.end_rung_ = 0;
}

void Table::find_winner() {
  const int players = position_.players();
  winner_ = static_cast<std::int16_t>(winner_of(position_.rules(), position_.seats_in(), players));
  if (winner_ == kNoSeat) return;
  places_[winner_] = 1;
  if (position_.rules().penalty != Penalty::kShed) return;
  const std::span dice(position_.dice_.data(), players);
  for (Seat seat = 0; seat < players; ++seat) {
    const auto ahead = std::ranges::count_if(dice, [&](int held) { return held < dice[seat]; });
    places_[seat] = static_cast<std::uint8_t>(1 + ahead);
  }
}

Table::Snapshot Table::snapshot() const {
  Snapshot words{random_.state(),
                 std::bit_cast<std::uint64_t>(std::array<std::uint16_t, 4>{
                     rounds_played_, had_palifico_, static_cast<std::uint16_t>(position_.opener()),
                     static_cast<std::uint16_t>(position_.palifico())})};
  for (Seat seat = 0; seat < position_.players(); ++seat) {
    words[kFirstHand + seat] = hands_[seat].bits() | (std::uint64_t{places_[seat]} << kPlaceShift);
  }
  std::ranges::copy(position_.claimed_, words.begin() + kFirstClaims);
  return words;
}

Table Table::from_snapshot(Match match, const Snapshot& snapshot) {
  const auto require = [](bool sound) {
    if (!sound) throw InputError("the saved table is damaged, or is from another match");
  };
  const auto [rounds, had_palifico, opener, palifico] =
      std::bit_cast<std::array<std::uint16_t, 4>>(snapshot[1]);
  Table table(std::move(match), Random(0, 0));
  Position& position = table.position_;
  const bool sheds = position.rules().penalty == Penalty::kShed;
  std::vector<Hand> hands;
  std::vector<int> dice;
  for (Seat seat = 0; seat < position.players(); ++seat) {
    const std::uint64_t word = snapshot[kFirstHand + seat];
    hands.push_back(Hand::from_bits(position.rules(), word % (std::uint64_t{1} << kPlaceShift)));
    dice.push_back(hands.back().size());
    const auto place = static_cast<std::uint8_t>(word >> kPlaceShift);
    require(dice.back() <= position.starting_dice(seat) && place <= position.players());
    require(sheds || (dice.back() == 0) == (place > 1));
    table.places_[seat] = dice.back() == 0 ? place : 0;
    position.set_dice(seat, dice.back());
  }
  require(!sheds || position.players_left() + 1 >= position.players());
  require(rounds <= kMaxRounds && had_palifico < seat_bit(position.players()));
  require(opener < position.players() && dice[opener] > 0);
  if (palifico != 0) position = Position(table.match_, dice, opener, true);
  table.rounds_played_ = rounds;
  table.had_palifico_ = had_palifico;
  table.start_round(opener, palifico != 0);
  table.deal(hands);
  table.random_ = Random::from_state(snapshot[0]);
  for (int word = 0; word < Position::kWords; ++word) {
    for (std::uint64_t bits = snapshot[kFirstClaims + word]; bits != 0; bits &= bits - 1) {
      const int rung = (word * Position::kWordBits) + std::countr_zero(bits);
      require(position.may_claim(rung));
      position.claim(position.ladder().claim(rung));
    }
  }
  require(table.snapshot() == snapshot);
  return table;
}

}  // namespace dudo
