#include "play/bots/paper.hpp"

#include <algorithm>

#include "game/odds.hpp"

namespace dudo::paper {
namespace {

constexpr unsigned bit(Face face) { return 1U << static_cast<unsigned>(face); }

}  // namespace

Tally::Tally(const View& view) : view_(&view) {
  tallied_.fill(0);
  for (Seat seat = 0; seat < view.position().players(); ++seat) {
    dice_[seat].fill(0);
    left_[seat] = seat == view.seat() ? 0 : view.position().dice(seat);
  }
}

void Tally::add(Seat seat, Face face, double dice) {
  const double credited = std::clamp(dice, 0.0, left_[seat]);
  left_[seat] -= credited;
  dice_[seat][number(face)] += static_cast<float>(credited);
  tallied_[number(face)] += credited;
}

Expectation Tally::expectation() const {
  const Rules& rules = view_->rules();
  double unknown = 0;
  for (Seat seat = 0; seat < view_->position().players(); ++seat) unknown += left_[seat];
  const double each = unknown / rules.faces;
  const auto showing = [&](Face face) {
    return view_->hand().showing(face) + tallied_[number(face)] + each;
  };
  const double wilds = rules.wild ? showing(*rules.wild) : 0;
  Expectation expected;
  for (int face = 1; face <= rules.faces; ++face) expected[face] = showing(face_of(face)) + wilds;
  if (rules.wild) expected[number(*rules.wild)] = wilds;
  return expected;
}

Decision::Decision(const BotSettings& settings)
    : tolerance_(settings.at("tolerance")),
      max_wild_claims_(static_cast<int>(settings.at("max_wild_claims"))),
      opening_(settings.at("opening")),
      raise_(static_cast<Raise>(static_cast<int>(settings.at("raise_on")))),
      jump_(settings.at("jump") != 0),
      raise_without_wilds_(settings.at("raise_without_wilds") != 0) {}

std::vector<BotParameter> Decision::parameters() {
  return {
      {"tolerance", 0.7, 0, 10, "How far above the expected count it claims wilds, not dudo."},
      {"max_wild_claims", 10, 0, 100, "How often in a round it may switch to wilds.", true},
      {"opening", 0.65, 0, 2,
       "It opens with its own count plus this share of the others' expected."},
      {"raise_on", 1, 0, 2, "Raise on 0: the same face, 1: the safest, 2: the most expected.",
       true},
      {"jump", 1, 0, 1, "1: a raise goes at least as high as an opening would.", true},
      {"raise_without_wilds", 1, 0, 1, "If it may not claim wilds, 0: challenge, 1: raise.", true},
  };
}

Action Decision::operator()(const View& view, const Expectation& expected) const {
  const Position& position = view.position();
  std::optional<Claim> claim;
  if (!position.may_challenge()) {
    claim = raise(view, expected);
  } else {
    const Claim last = position.last_claim();
    const double excess = last.quantity - expected[number(last.face)];
    if (excess < -kRounding) {
      claim = raise(view, expected);
    } else if (excess <= tolerance_ + kRounding) {
      claim = wild_claim(view);
      if (!claim && raise_without_wilds_) claim = raise(view, expected);
    }
  }
  return claim ? Action(*claim) : Action::challenge();
}

int Decision::stated_quantity(const View& view, const Expectation& expected, Face face) const {
  const int own = view.count(face);
  const double stated = own + (opening_ * (expected[number(face)] - own));
  return std::clamp(static_cast<int>(stated + kRounding), 1, view.position().total_dice());
}

std::optional<Claim> Decision::raise(const View& view, const Expectation& expected) const {
  const Position& position = view.position();
  const bool opens = !position.may_challenge();
  const Rules& rules = view.rules();
  const unsigned all_faces = (2U << static_cast<unsigned>(rules.faces)) - 2;
  unsigned wanted = rules.wild ? all_faces & ~bit(*rules.wild) : all_faces;
  const bool by_margin = !opens && raise_ != Raise::kBestFace;
  int best = kNoRung;
  if (!opens && raise_ == Raise::kSameFace && position.last_claim().face != rules.wild) {
    best = position.ladder().rung({position.last_claim().quantity + 1, position.last_claim().face});
    if (best != kNoRung) wanted = 0;
  }
  // Going up the ladder meets each face first at its lowest legal claim.
  double best_score = -kMaxTableDice;
  for (int rung = position.last_rung() + 1; wanted != 0 && rung < position.end_rung(); ++rung) {
    const auto [quantity, face] = position.ladder().claim(rung);
    if ((wanted & bit(face)) == 0 || !position.may_claim(rung)) continue;
    wanted &= ~bit(face);
    // The higher face takes a tie.
    const double score =
        expected[number(face)] - (by_margin ? quantity : 0) + (kRounding * number(face));
    best = score > best_score ? rung : best;
    best_score = std::max(score, best_score);
  }
  if (best == kNoRung) return std::nullopt;
  Claim claim = position.ladder().claim(best);
  if (opens || jump_)
    claim.quantity = std::max(claim.quantity, stated_quantity(view, expected, claim.face));
  return claim;
}

std::optional<Claim> Decision::wild_claim(const View& view) const {
  const std::optional<Face> wild = view.rules().wild;
  if (!wild) return std::nullopt;
  int switches = 0;
  bool on_wilds = false;
  view.position().for_each_claim([&](Seat maker, Claim claim) {
    if (maker == view.seat() && claim.face == wild && !on_wilds) ++switches;
    on_wilds = claim.face == wild;
  });
  if (!on_wilds && switches >= max_wild_claims_) return std::nullopt;
  return lowest_claim(view.position(), *wild);
}

FirstReading::FirstReading(const BotSettings& settings)
    : discount_(settings.at("discount")), extra_(settings.at("extra")) {}

std::vector<BotParameter> FirstReading::parameters(double discount, double extra) {
  return {
      {"discount", discount, 0, 2,
       "A claim shows its quantity less this share of the others' expected."},
      {"extra", extra, -2, 2, "Dice to add to that reading."},
  };
}

double FirstReading::operator()(const Position& position, Seat maker, Claim claim) const {
  const int others = position.total_dice() - position.dice(maker);
  const double expected = others * position.rules().chance_to_count(claim.face);
  return claim.quantity - (discount_ * expected) + extra_;
}

LaterReading::LaterReading(const BotSettings& settings)
    : per_rise_(settings.at("per_rise")),
      per_new_face_(settings.at("per_new_face")),
      per_unexplained_(settings.at("per_unexplained")) {}

std::vector<BotParameter> LaterReading::parameters() {
  return {
      {"per_rise", 0.25, 0, 3, "Dice that a later claim shows for each step up in quantity."},
      {"per_new_face", 0, 0, 3, "Dice that a later claim shows by changing the face."},
      {"per_unexplained", 0, 0, 1, "The share it also shows of what it would as an opening."},
  };
}

double LaterReading::operator()(const Rules& rules, Claim claim, Claim before,
                                double unexplained) const {
  // A wild counts double, so the claim before is converted to this claim's kind of face.
  const double level = before.quantity * (before.face == rules.wild ? 2.0 : 1.0) *
                       (claim.face == rules.wild ? 0.5 : 1.0);
  return (per_rise_ * std::max(0.0, claim.quantity - level)) +
         (claim.face != before.face ? per_new_face_ : 0) +
         (per_unexplained_ * std::max(0.0, unexplained));
}

Expectation read_every_claim(const View& view, const FirstReading& first, const LaterReading& later,
                             double trust, double opening_trust) {
  Tally tally(view);
  std::optional<Claim> before;
  view.position().for_each_claim([&](Seat maker, Claim claim) {
    if (maker != view.seat()) {
      const double shown = first(view.position(), maker, claim);
      const double unexplained = shown - tally.of(maker, claim.face);
      tally.add(maker, claim.face,
                before ? trust * later(view.rules(), claim, *before, unexplained)
                       : opening_trust * shown);
    }
    before = claim;
  });
  return tally.expectation();
}

std::vector<BotParameter> joined(std::initializer_list<std::vector<BotParameter>> lists) {
  std::vector<BotParameter> all;
  for (const auto& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

}  // namespace dudo::paper
