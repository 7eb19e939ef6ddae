#include "network/range_features.hpp"

#include <algorithm>
#include <cmath>

#include "game/odds.hpp"
#include "game/order_family.hpp"
#include "network/count_sums.hpp"
#include "network/network.hpp"
#include "network/range_head.hpp"
#include "support/field.hpp"

namespace dudo::network {
namespace range_input {
namespace {

/// Where a seat is, from the player to move.
enum Place : std::uint8_t { kMover, kNext, kPrevious, kAfterNext, kAcross };
constexpr int kPlaces = kAcross + 1;
constexpr int kRunLength = 11;
constexpr int kAges = 8;

// The inputs of a face: what it is.
constexpr auto kRank = kNoFields.then(3, 6);
// The claims on offer: their odds by what the mover may hold, to the table, and before any claim.
constexpr auto kClosed = kRank.then(1);
constexpr auto kLowestOdds = kClosed.then(kOwnCounts);
constexpr auto kRunOdds = kLowestOdds.then(kRunLength);
constexpr auto kPublicOdds = kRunOdds.then(kSlots - 1);
constexpr auto kBlindOdds = kPublicOdds.then(4);
constexpr auto kLowest = kBlindOdds.then(6);
constexpr auto kGap = kLowest.then(1);
constexpr auto kStep = kGap.then(4);
// What each seat holds of it.
constexpr auto kHolds = kStep.then(3, kOwnCounts);
constexpr auto kSurplus = kHolds.then(kPlaces);
// The claims that were made on it.
constexpr auto kLastOdds = kSurplus.then(kOwnCounts);
constexpr auto kLastExact = kLastOdds.then(kOwnCounts);
constexpr auto kLastBlindOdds = kLastExact.then(1);
constexpr auto kAge = kLastBlindOdds.then(kAges);
constexpr auto kMaker = kAge.then(kPlaces);
// The little of the table that the first layer needs.
constexpr auto kTableSize = kMaker.then(2, 4);
constexpr auto kSummary = kTableSize.then(4);

// The inputs of the table: the rules.
constexpr auto kPenalty = kNoFields.then(3, 2);
constexpr auto kOrder = kPenalty.then(5);
constexpr auto kWild = kOrder.then(4);
constexpr auto kCalza = kWild.then(3);
constexpr auto kPalifico = kCalza.then(2);
constexpr auto kFaces = kPalifico.then(5);
// The dice, and the round so far.
constexpr auto kPlayers = kFaces.then(7);
constexpr auto kTotal = kPlayers.then(22);
constexpr auto kTotalParts = kTotal.then(4);
constexpr auto kDice = kTotalParts.then(4, 6);
constexpr auto kClaims = kDice.then(8);
// What is at stake, and who is naive.
constexpr auto kPayoff = kClaims.then(11);
constexpr auto kLean = kPayoff.then(kPlaces);
constexpr auto kNaive = kLean.then(kPlaces);
constexpr auto kHabits = kNaive.then(3, kHabitInputs);

class Writer {
 public:
  Writer(const Position& position, const Menu& menu, const SeatBeliefs& beliefs, Inputs& inputs)
      : position_(position),
        rules_(position.rules()),
        menu_(menu),
        beliefs_(beliefs),
        inputs_(inputs),
        players_(position.players_left()),
        total_(position.total_dice()) {
    seats_[0] = position.player();
    for (int turn = 1; turn < players_; ++turn) {
      seats_[turn] = position.next_seat(seats_[turn - 1]);
      others_.add(beliefs[seats_[turn]].counts, position.dice(seats_[turn]));
    }
    others_.accumulate();
    int age = position.num_claims();
    position.for_each_claim([&](Seat /*maker*/, Claim claim) {
      if (--age < kAges) faces_by_age_[age] = claim.face;
    });
  }

  void write_face(int row) {
    const Face face = face_of(row + 1);
    add(kRank(!rules_.wild ? 0 : (face == rules_.wild ? 1 : 2), rank(face) * 6 / rules_.faces));
    write_offer(row);
    write_holdings(row);
    if (row == menu_.claimed_row()) write_last_claim(row);
    for (int age = 0; age < kAges; ++age) {
      if (faces_by_age_[age] != face) continue;
      add(kAge(age));
      add(kMaker(place(players_ - 1 - (age % players_))));
    }
    add(kTableSize(rules_.penalty == Penalty::kDifference, players_ - 2));
    add(kSummary(0), (static_cast<float>(dice(0)) / 2.5F) - 1);
    add(kSummary(1), (static_cast<float>(dice(1)) / 2.5F) - 1);
    add(kSummary(2), size());
    add_unless_zero(kSummary(3), belief(1).naive);
  }

  void write_table(const RoundPayoffs& payoffs) {
    write_rules();
    add(kPlayers(players_ - 2));
    add(kTotal(total_ <= 12 ? total_ - 2 : 11 + ((total_ - 13) / 3)));
    add(kTotalParts(total_ % 3));
    add(kTotalParts(3), size());
    for (int turn = 0; turn < players_; ++turn) {
      if (place(turn) != kAcross) add(kDice(place(turn), dice(turn) - 1));
    }
    add(kClaims(position_.num_claims()));
    write_payoffs(payoffs);
    write_readings();
  }

  void find_odds(ChoiceOdds& odds) const {
    for (int choice = 0; choice < menu_.size(); ++choice) {
      const auto [row, slot] = menu_.choice(choice);
      const int quantity =
          (slot < kSlots ? menu_.action(choice).claim() : position_.last_claim()).quantity;
      for (int held = 0; held <= dice(0); ++held) {
        const float holds = others_.at_least(quantity - held, row);
        odds[choice][held] = slot < kSlots            ? holds
                             : slot == kChallengeSlot ? 1 - holds
                                                      : exactly(quantity - held, row);
      }
    }
  }

 private:
  void add(int input, float value = 1) { inputs_.add(input, value); }
  void add_unless_zero(int input, float value) {
    if (value != 0) add(input, value);
  }

  /// A turn counts from the mover's.
  [[nodiscard]] Place place(int turn) const {
    if (turn <= 1) return turn == 0 ? kMover : kNext;
    return turn == players_ - 1 ? kPrevious : (turn == 2 ? kAfterNext : kAcross);
  }
  [[nodiscard]] int dice(int turn) const { return position_.dice(seats_[turn]); }
  [[nodiscard]] const SeatBelief& belief(int turn) const { return beliefs_[seats_[turn]]; }
  [[nodiscard]] float size() const { return std::sqrt(static_cast<float>(total_) / 4) - 1.5F; }
  [[nodiscard]] float exactly(int count, int row) const {
    return others_.at_least(count, row) - others_.at_least(count + 1, row);
  }
  [[nodiscard]] float blind_odds(int quantity, int row) const {
    return static_cast<float>(Odds::of(rules_, face_of(row + 1)).at_least(quantity, total_));
  }

  /// By the ladder, so that rules which differ only in the faces' names look alike.
  [[nodiscard]] int rank(Face face) const {
    const Ladder& ladder = position_.ladder();
    int below = 0;
    for (int other = 1; other <= rules_.faces; ++other) {
      below += ladder.rung({1, face_of(other)}) < ladder.rung({1, face}) ? 1 : 0;
    }
    return below;
  }

  void write_offer(int row) {
    const Menu::Offer& offer = menu_.offer(face_of(row + 1));
    if (offer.slots == 0) {
      add(kClosed(0));
      return;
    }
    // Each is less its usual value, as inputs that are centred learn faster.
    for (int held = 0; held < kOwnCounts; ++held) {
      add(kLowestOdds(held), (2 * others_.at_least(offer.lowest - held, row)) - 1);
    }
    for (int step = 0; step < kRunLength; ++step) {
      const float usual = std::clamp(1.1F - (static_cast<float>(step) / 7), 0.0F, 1.0F);
      add(kRunOdds(step), 2 * (others_.at_least(offer.run + step - 5, row) - usual));
    }
    for (int slot = 0; slot < kPublicOdds.sizes[0]; ++slot) {
      const int quantity = offer.quantity(slot);
      const float usual = slot < 3 ? 1 : 0;
      float holds = 0;
      for (int held = 0; held <= dice(0); ++held) {
        holds += belief(0).counts[held][row] * others_.at_least(quantity - held, row);
      }
      add(kPublicOdds(slot), (2 * holds) - usual);
      if (slot < kBlindOdds.sizes[0])
        add(kBlindOdds(slot), (2 * blind_odds(quantity, row)) - usual);
    }
    add(kLowest(offer.lowest - 1));
    add_unless_zero(kGap(0), static_cast<float>(std::min(offer.run - offer.lowest - 1, 4)) / 2);
    if (position_.may_challenge()) add(kStep(offer.lowest - position_.last_claim().quantity + 1));
  }

  void write_holdings(int row) {
    const auto chance = static_cast<float>(rules_.chance_to_count(face_of(row + 1)));
    std::array<float, kPlaces> surplus{};
    for (int turn = 0; turn < players_; ++turn) {
      const Place where = place(turn);
      surplus[where] -= static_cast<float>(dice(turn)) * chance;
      for (int held = 0; held <= dice(turn); ++held) {
        const float odds = belief(turn).counts[held][row];
        surplus[where] += static_cast<float>(held) * odds;
        if (where <= kPrevious && held < kOwnCounts) {
          add(kHolds(where, held), 1.5F * (std::sqrt(odds) - 0.35F));
        }
      }
    }
    for (int where = 0; where < std::min(players_, kPlaces); ++where) {
      add(kSurplus(where), surplus[where]);
    }
  }

  void write_last_claim(int row) {
    const int quantity = position_.last_claim().quantity;
    const bool exactness_matters = position_.may_calza() || rules_.penalty == Penalty::kDifference;
    for (int held = 0; held < kOwnCounts; ++held) {
      add(kLastOdds(held), (2 * others_.at_least(quantity - held, row)) - 1);
      if (exactness_matters) add(kLastExact(held), 3 * exactly(quantity - held, row));
    }
    add(kLastBlindOdds(0), (2 * blind_odds(quantity, row)) - 1);
  }

  void write_rules() {
    add(kPenalty(rules_.penalty, players_ == 2));
    if (position_.palifico()) {
      add(kPalifico((position_.veterans() & seat_bit(seats_[1])) != 0));
    } else {
      add(kOrder(order_family(rules_)));
    }
    const bool special = rules_.wild_claims == WildClaims::kNever;
    add(kWild(!rules_.wild ? 0 : (rules_.wild_claims == WildClaims::kCancel ? 1 : 2 + special)));
    if (rules_.allows_calza(players_)) add(kCalza(rules_.calza_prize));
    if (const int faces = rules_.faces; faces != Rules().faces) {
      add(kFaces(faces < 6 ? std::min(faces - 2, 2) : (faces < 9 ? 3 : 4)));
    }
  }

  /// As the challenger and as the claimant, and then for calza.
  void write_payoffs(const RoundPayoffs& payoffs) {
    const Seat mover = seats_[0];
    int input = kPayoff.first;
    const auto write = [&](float payoff) { add(input++, std::clamp(1.5F * payoff, -3.0F, 3.0F)); };
    for (const Seat caller : {mover, seats_[1]}) {
      for (const int surplus : {-2, -1, 0, 2}) write(payoffs.of(caller, surplus)[mover]);
    }
    if (!rules_.allows_calza(players_)) return;
    write(payoffs.of(mover, 0, true)[mover]);
    write(payoffs.of(mover, 1, true)[mover]);
    write(payoffs.of(seats_[1], 0, true)[mover]);
  }

  void write_readings() {
    for (int turn = 0; turn < players_; ++turn) {
      const SeatBelief& seat = belief(turn);
      if (seat.lean == 0) continue;
      const Place where = place(turn);
      const float share = where == kAcross ? 1 / static_cast<float>(players_ - 4) : 1;
      add(kLean(where), share * seat.lean);
      add(kNaive(where), share * seat.naive);
      for (int habit = 0; habit < kHabitInputs && turn > 0; ++habit) {
        add(kHabits(where - 1, habit), share * seat.naive * seat.habits[habit]);
      }
    }
  }

  const Position& position_;
  const Rules& rules_;
  const Menu& menu_;
  const SeatBeliefs& beliefs_;
  Inputs& inputs_;
  int players_;
  int total_;
  std::array<Seat, kMaxPlayers> seats_{};
  std::array<Face, kAges> faces_by_age_{};
  CountSums others_;  // A lane for each face.
};

}  // namespace
}  // namespace range_input

Ports range_ports() {
  return {.face_inputs = range_input::kSummary.end(),
          .table_inputs = range_input::kHabits.end(),
          .outputs = RangeHead::kOutputs};
}

void describe_ranges(const Position& position, const Menu& menu, const SeatBeliefs& beliefs,
                     const RoundPayoffs& payoffs, Inputs& inputs, ChoiceOdds& odds) {
  inputs.begin(position.rules().faces, menu.claimed_row());
  range_input::Writer writer(position, menu, beliefs, inputs);
  for (int row = 0; row < position.rules().faces; ++row) {
    writer.write_face(row);
    inputs.end_row();
  }
  writer.write_table(payoffs);
  inputs.end_row();
  writer.find_odds(odds);
}

}  // namespace dudo::network
