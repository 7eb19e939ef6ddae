#include "network/deal_features.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "game/odds.hpp"
#include "support/field.hpp"

namespace dudo::network {
namespace {

enum FaceKind : std::uint8_t { kHelpedByWild, kWild, kNoWild };
enum Maker : std::uint8_t { kSelf, kOnlyOpponent, kPrevious, kNext, kAcross };
enum Raise : std::uint8_t {
  kOpening,
  kOneMore,
  kSeveralMore,
  kNextRung,
  kNewFace,
  kNewFaceAndOneMore,
  kNewFaceAndSeveralMore
};
constexpr int kKinds = kNoWild + 1;
constexpr int kMakers = kAcross + 1;
constexpr int kRaises = kNewFaceAndSeveralMore + 1;

/// A level is how far a quantity is from the expected count, in half standard deviations.
constexpr int kLevels = 12;
constexpr float kLevelOfExpected = 6;
/// With at most this many dice on the table, exact quantities say more than levels.
constexpr int kFewDice = 12;
/// Older claims than these are forgotten.
constexpr int kClaimsSeen = 16;

// The inputs of a face: what it is, and how much of it the hand holds.
constexpr auto kRank = kNoFields.then(kKinds, 6);
constexpr auto kHeld = kRank.then(2, 6, 7);
constexpr auto kSurplus = kHeld.then(1);
// The claims on offer.
constexpr auto kClosed = kSurplus.then(1);
constexpr auto kSlotOdds = kClosed.then(kSlots);
constexpr auto kLowestStep = kSlotOdds.then(kKinds, 5);
constexpr auto kLowestLevel = kLowestStep.then(kKinds, kLevels);
constexpr auto kLowestNeed = kLowestLevel.then(kLevels);
constexpr auto kLowestExact = kLowestNeed.then(2, 7, 6);
constexpr auto kRunLevel = kLowestExact.then(kLevels);
// The last claim, if it is on this face.
constexpr auto kLastOdds = kRunLevel.then(2);
constexpr auto kLastNeed = kLastOdds.then(kLevels);
constexpr auto kLastExact = kLastNeed.then(2, 7, 6);
// Each claim that was made on it.
constexpr auto kMadeAge = kLastExact.then(4, 10);
constexpr auto kMadeRaise = kMadeAge.then(kMakers, 2, kRaises);
constexpr auto kMadeDice = kMadeRaise.then(kMakers, 2, 6);
constexpr auto kMadeLevel = kMadeDice.then(kMakers, 2, kLevels);
constexpr auto kMadeExact = kMadeLevel.then(2, 4, 6);

// The inputs of the table: the rules.
constexpr auto kPenalty = kNoFields.then(3, 3, 2);
constexpr auto kOrder = kPenalty.then(5, 2);
constexpr auto kWildClaims = kOrder.then(5);
constexpr auto kCalza = kWildClaims.then(3, 2);
constexpr auto kPalifico = kCalza.then(1);
constexpr auto kFaces = kPalifico.then(kMaxFaces + 1);
// The dice.
constexpr auto kPlayers = kFaces.then(2, 7);
constexpr auto kTotal = kPlayers.then(36);
constexpr auto kOwnDice = kTotal.then(2, 7);
constexpr auto kOwnWilds = kOwnDice.then(5);
constexpr auto kDuel = kOwnWilds.then(2, 6, 6);
constexpr auto kNeighbour = kDuel.then(3, 6);
constexpr auto kLead = kNeighbour.then(9);
// The round so far.
constexpr auto kClaims = kLead.then(2, 12);
constexpr auto kRecent = kClaims.then(4, kRaises);
constexpr auto kOpeningLevel = kRecent.then(2, kLevels);
constexpr auto kBestOdds = kOpeningLevel.then(2, 6);
constexpr auto kInsider = kBestOdds.then(1);

FaceKind kind_of(const Rules& rules, Face face) {
  if (!rules.wild) return kNoWild;
  return face == rules.wild ? kWild : kHelpedByWild;
}

/// The count of a face among some dice.
class Spread {
 public:
  Spread(int dice, float chance)
      : mean_(static_cast<float>(dice) * chance),
        levels_per_die_(2 / std::sqrt((mean_ * (1 - chance)) + 0.25F)) {}

  [[nodiscard]] float level(int quantity) const {
    return kLevelOfExpected + ((static_cast<float>(quantity) - 0.5F - mean_) * levels_per_die_);
  }

 private:
  float mean_;
  float levels_per_die_;
};

/// A claim of this round.
struct Made {
  Claim claim;
  Seat seat;
  Raise raise;
  bool repeated;  ///< Whether its maker had claimed the face before.
};

Raise raise_between(const Ladder& ladder, Claim before, Claim claim) {
  if (before.quantity == 0) return kOpening;
  if (before.face == claim.face) {
    return claim.quantity == before.quantity + 1 ? kOneMore : kSeveralMore;
  }
  const int from = ladder.rung(before);
  if (ladder.rung(claim) == from + 1) return kNextRung;
  if (ladder.rung({claim.quantity - 1, claim.face}) < from) return kNewFace;
  const bool several = ladder.rung({claim.quantity - 2, claim.face}) > from;
  return several ? kNewFaceAndSeveralMore : kNewFaceAndOneMore;
}

/// Writes the terms of a view, one face after another and then the table.
class DealWriter {
 public:
  DealWriter(const View& view, const Menu& menu, Inputs& inputs)
      : view_(view),
        position_(view.position()),
        rules_(view.rules()),
        menu_(menu),
        inputs_(inputs),
        claims_(position_.num_claims()),
        duel_(position_.players_left() == 2),
        next_(position_.next_seat(view.seat())),
        previous_(next_) {
    while (position_.next_seat(previous_) != view.seat()) {
      previous_ = position_.next_seat(previous_);
    }
    read_claims();
  }

  void write_face(Face face) {
    const FaceKind kind = kind_of(rules_, face);
    const int dice = position_.dice(view_.seat());
    const int held = view_.count(face);
    add(kRank(kind, (number(face) - 1) * 6 / rules_.faces));
    add(kHeld(kind == kHelpedByWild, dice - 1, held));
    add(kSurplus(0), (static_cast<float>(held) - (static_cast<float>(dice) * chance(face))) / 2);
    write_offer(face);
    if (claims_ > 0 && made(0).claim.face == face) write_last_claim();
    for (unsigned ages = ages_by_face_[number(face) - 1]; ages != 0; ages &= ages - 1) {
      write_made(std::countr_zero(ages));
    }
  }

  void write_table(bool insider) {
    write_rules();
    write_dice();
    add(kClaims(duel_, claims_));
    for (int age = 0; age < std::min(claims_, 4); ++age) add(kRecent(age, made(age).raise));
    if (claims_ > 0) add_between(kOpeningLevel(duel_, 0), public_level(opening_));
    add_between(kBestOdds(duel_, 0), best_odds_ * 5, 6);
    // One input must turn the whole policy, so it is louder than the rest.
    if (insider) add(kInsider(0), 2);
  }

 private:
  void add(int input, float value = 1) { inputs_.add(input, value); }

  /// Shares a term between the two inputs, of `size` from `first` on, that `place` lies between.
  void add_between(int first, float place, int size = kLevels) {
    place = std::clamp(place, 0.0F, static_cast<float>(size - 1));
    const int below = std::min(static_cast<int>(place), size - 2);
    const float above = place - static_cast<float>(below);
    add(first + below, 1 - above);
    add(first + below + 1, above);
  }

  [[nodiscard]] float chance(Face face) const {
    return static_cast<float>(rules_.chance_to_count(face));
  }
  [[nodiscard]] float public_level(Claim claim) const {
    return Spread(position_.total_dice(), chance(claim.face)).level(claim.quantity);
  }
  /// Age 0 is the last claim.
  [[nodiscard]] const Made& made(int age) const { return made_[(claims_ - 1 - age) % kClaimsSeen]; }

  void read_claims() {
    std::array<unsigned, kMaxPlayers> faces_by_seat{};
    Claim before;
    int index = 0;
    position_.for_each_claim([&](Seat seat, Claim claim) {
      const unsigned face = 1U << static_cast<unsigned>(number(claim.face));
      if (const int age = claims_ - 1 - index; age < kClaimsSeen) {
        made_[index % kClaimsSeen] = {.claim = claim,
                                      .seat = seat,
                                      .raise = raise_between(position_.ladder(), before, claim),
                                      .repeated = (faces_by_seat[seat] & face) != 0};
        ages_by_face_[number(claim.face) - 1] |= 1U << static_cast<unsigned>(age);
      }
      if (index++ == 0) opening_ = claim;
      faces_by_seat[seat] |= face;
      before = claim;
    });
  }

  /// What the other hands must hold for a claim to be true.
  void write_need(Claim claim, const Field<1>& levels, const Field<3>& exact) {
    const int needed = claim.quantity - view_.count(claim.face);
    const int unseen = view_.unseen_dice();
    add_between(levels(0), Spread(unseen, chance(claim.face)).level(needed));
    if (position_.total_dice() <= kFewDice) {
      add(exact(kind_of(rules_, claim.face) == kHelpedByWild, unseen - 1, needed + 1));
    }
  }

  void write_offer(Face face) {
    const Menu::Offer& offer = menu_.offer(face);
    if (offer.slots == 0) {
      add(kClosed(0));
      return;
    }
    const Odds& odds = Odds::of(rules_, face);
    for (int slot = 0; slot < offer.slots; ++slot) {
      const int needed = offer.quantity(slot) - view_.count(face);
      const auto holds = static_cast<float>(odds.at_least(needed, view_.unseen_dice()));
      best_odds_ = std::max(best_odds_, holds);
      if (holds < 0.005F) break;
      add(kSlotOdds(slot), holds);
    }
    const FaceKind kind = kind_of(rules_, face);
    const Claim lowest{offer.lowest, face};
    if (claims_ > 0) add(kLowestStep(kind, offer.lowest - made(0).claim.quantity + 2));
    add_between(kLowestLevel(kind, 0), public_level(lowest));
    write_need(lowest, kLowestNeed, kLowestExact);
    if (offer.run > offer.lowest + 1) add_between(kRunLevel(0), public_level({offer.run, face}));
  }

  void write_last_claim() {
    const Claim last = made(0).claim;
    const Odds& odds = Odds::of(rules_, last.face);
    const int needed = last.quantity - view_.count(last.face);
    const double holds = odds.at_least(needed, view_.unseen_dice());
    const double exact = holds - odds.at_least(needed + 1, view_.unseen_dice());
    add(kLastOdds(0), static_cast<float>((2 * holds) - 1));
    add(kLastOdds(1), static_cast<float>(2 * exact));
    write_need(last, kLastNeed, kLastExact);
  }

  [[nodiscard]] Maker maker_at(Seat seat) const {
    if (seat == view_.seat()) return kSelf;
    if (duel_) return kOnlyOpponent;
    if (seat == previous_) return kPrevious;
    return seat == next_ ? kNext : kAcross;
  }

  void write_made(int age) {
    const auto& [claim, seat, raise, repeated] = made(age);
    const Maker maker = maker_at(seat);
    const FaceKind kind = kind_of(rules_, claim.face);
    add(kMadeAge(position_.players_left() - 2, age));
    add(kMadeRaise(maker, kind == kWild, raise));
    add(kMadeDice(maker, repeated, position_.dice(seat) - 1));
    add_between(kMadeLevel(maker, raise == kOpening, 0), public_level(claim));
    if (position_.total_dice() <= kFewDice) {
      add(kMadeExact(kind == kHelpedByWild, age, claim.quantity - 1));
    }
  }

  void write_rules() {
    add(kPenalty(rules_.penalty, rules_.next_opener, duel_));
    // The inputs know five orders. Any other rule is shown as the nearest of those.
    const Order order = rules_.order == Order::kWildHigh ? Order::kQuantity : rules_.order;
    add(kOrder(position_.palifico() ? Order::kFace : order, rules_.wild.has_value()));
    add(kWildClaims(rules_.wild ? static_cast<int>(rules_.wild_claims) + 1 : 0));
    if (rules_.allows_calza(position_.players_left())) {
      const Seat seat = view_.seat();
      add(kCalza(rules_.calza_prize, position_.dice(seat) < position_.starting_dice(seat)));
    }
    if (position_.palifico()) add(kPalifico(0));
    if (rules_.faces != Rules().faces) add(kFaces(rules_.faces));
  }

  void write_dice() {
    const int dice = position_.dice(view_.seat());
    const int total = position_.total_dice();
    const bool by_difference = rules_.penalty == Penalty::kDifference;
    add(kPlayers(by_difference, position_.players_left() - 2));
    add(kTotal(total <= 30 ? total - 2 : 29 + ((total - 31) / 5)));
    add(kOwnDice(by_difference, dice - 1));
    if (rules_.wild) add(kOwnWilds(view_.hand().showing(*rules_.wild)));
    if (duel_) {
      add(kDuel(by_difference, dice - 1, position_.dice(next_) - 1));
      return;
    }
    add(kNeighbour(0, position_.dice(previous_) - 1));
    add(kNeighbour(1, position_.dice(next_) - 1));
    add(kNeighbour(2, position_.dice(position_.next_seat(next_)) - 1));
    int most = 0;
    for (Seat seat = next_; seat != view_.seat(); seat = position_.next_seat(seat)) {
      most = std::max(most, position_.dice(seat));
    }
    add(kLead(dice - most + 4));
  }

  const View& view_;
  const Position& position_;
  const Rules& rules_;
  const Menu& menu_;
  Inputs& inputs_;
  int claims_;
  bool duel_;
  Seat next_;
  Seat previous_;
  Claim opening_;
  float best_odds_ = 0;
  std::array<Made, kClaimsSeen> made_{};
  std::array<unsigned, kMaxFaces> ages_by_face_{};
};

}  // namespace

Ports deal_ports() {
  return {.face_inputs = kMadeExact.end(), .table_inputs = kInsider.end(), .outputs = kDealOutputs};
}

void describe_deal(const View& view, const Menu& menu, bool insider, Inputs& inputs) {
  inputs.begin(view.rules().faces, menu.claimed_row());
  DealWriter writer(view, menu, inputs);
  for (int row = 0; row < view.rules().faces; ++row) {
    writer.write_face(face_of(row + 1));
    inputs.end_row();
  }
  writer.write_table(insider);
  inputs.end_row();
}

ByChoice deal_probabilities(const Menu& menu, const float* outputs, int stride) {
  ByChoice chances{};
  const std::span used = std::span(chances).first(menu.size());
  for (int i = 0; i < menu.size(); ++i) used[i] = outputs[score_output(menu.choice(i), stride)];
  const float highest = std::ranges::max(used);
  for (float& score : used) score -= highest;
  constexpr int kPadding = kernels::kNetworkPadding;
  DUDO_KERNELS(network).exponentiate(used.data(),
                                     (menu.size() + kPadding - 1) / kPadding * kPadding);
  float sum = 0;
  for (const float weight : used) sum += weight;
  for (float& weight : used) weight /= sum;
  return chances;
}

}  // namespace dudo::network
