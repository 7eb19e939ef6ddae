#include "dudo/game/rules.hpp"

#include <algorithm>

#include "dudo/game/ladder.hpp"
#include "dudo/game/options.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// One spelling for all rules that give two players the same game, apart from what a ladder's
/// claims and openings show. An option that is not named here keeps two rules apart.
Rules for_two_players(Rules rules) {
  const Rules usual;
  if (!rules.wild || rules.wild_claims != WildClaims::kCancel)
    rules.wild_claims = usual.wild_claims;
  if (rules.wild) rules.wild = usual.wild;
  if (rules.order != Order::kStrict) rules.order = usual.order;
  if (rules.next_opener == NextOpener::kAfterLoser) rules.next_opener = NextOpener::kWinner;
  if (rules.calza_prize == CalzaPrize::kOthers) rules.calza_prize = CalzaPrize::kClaimant;
  if (!rules.allows_calza(2)) {
    rules.calza = usual.calza;
    rules.calza_players = usual.calza_players;
    rules.calza_prize = usual.calza_prize;
  }
  rules.calza_anyone = usual.calza_anyone;
  rules.palifico = usual.palifico;
  rules.palifico_change = usual.palifico_change;
  return rules;
}

}  // namespace

std::vector<std::string> Rules::preset_names() {
  return {"dudo", "perudo", "perudo-boxed", "bluff", "liars-dice"};
}

Rules Rules::preset(std::string_view name, int faces) {
  Rules rules{.faces = faces};
  rules.validate();
  if (name == "perudo" || name == "perudo-boxed") {
    rules.order = Order::kPerudo;
    rules.wild_claims = WildClaims::kNotOpening;
    rules.penalty = Penalty::kOne;
    rules.next_opener = NextOpener::kLoser;
    rules.palifico = rules.calza = name == "perudo-boxed";
  } else if (name == "bluff") {
    rules.wild = face_of(faces);
  } else if (name == "liars-dice") {
    rules.wild = face_of(faces);
    rules.order = Order::kQuantity;
    rules.penalty = Penalty::kOne;
    rules.next_opener = NextOpener::kLoser;
  } else if (name != "dudo") {
    std::string known;
    for (const auto& preset : preset_names()) known += (known.empty() ? "" : ", ") + preset;
    throw InputError("unknown rules '" + std::string(name) + "'; the presets are " + known);
  }
  return rules;
}

void Rules::validate() const {
  for (const RuleOption& option : rule_options()) {
    if (option.kind != RuleOption::Kind::kFace) option.check(option.get(*this));
  }
  if (wild && (number(*wild) < 1 || number(*wild) > faces)) {
    throw InputError("wild must be a face from 1 to " + std::to_string(faces) + ", or none, not " +
                     std::to_string(number(*wild)));
  }
  if (penalty == Penalty::kShed && (calza || palifico)) {
    throw InputError(std::string("the penalty shed cannot be played with ") +
                     (calza ? "calza" : "palifico") +
                     ", which is made for a game where losing dice is bad");
  }
}

void validate_dice(int dice) {
  if (dice < 1 || dice > kMaxDice) {
    throw InputError("a player's dice must be from 1 to " + std::to_string(kMaxDice) + ", not " +
                     std::to_string(dice));
  }
}

std::optional<std::vector<Face>> two_player_relabelling(const Rules& from, const Rules& to) {
  if (for_two_players(from) != for_two_players(to)) return std::nullopt;
  // The only candidate sends wild to wild and keeps the other faces in order.
  std::vector<Face> renamed;
  for (int face = 1; face <= to.faces; ++face) {
    if (face_of(face) != to.wild) renamed.push_back(face_of(face));
  }
  if (from.wild && to.wild) renamed.insert(renamed.begin() + number(*from.wild) - 1, *to.wild);

  const Ladder source(from, 2 * kMaxDice);
  const Ladder target(to, 2 * kMaxDice);
  if (source.size() != target.size()) return std::nullopt;
  for (int rung = 0; rung < source.size(); ++rung) {
    Claim claim = source.claim(rung);
    claim.face = renamed[number(claim.face) - 1];
    if (claim != target.claim(rung) || source.may_open(rung) != target.may_open(rung)) {
      return std::nullopt;
    }
  }
  return renamed;
}

}  // namespace dudo
