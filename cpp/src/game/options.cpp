#include "dudo/game/options.hpp"

#include <algorithm>
#include <optional>
#include <type_traits>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

using Kind = RuleOption::Kind;

template <auto kMember>
RuleOption option(const char* name, const char* label, const char* help, int lowest = 0,
                  int highest = 1) {
  using Value = std::remove_cvref_t<decltype(Rules{}.*kMember)>;
  constexpr bool kIsFace = std::is_same_v<Value, std::optional<Face>>;
  return {
      .name = name,
      .label = label,
      .help = help,
      .kind = kIsFace ? Kind::kFace : (std::is_same_v<Value, bool> ? Kind::kSwitch : Kind::kNumber),
      .lowest = lowest,
      .highest = highest,
      .words = {},
      .get =
          [](const Rules& rules) {
            if constexpr (kIsFace) {
              return number((rules.*kMember).value_or(Face{}));
            } else {
              return static_cast<int>(rules.*kMember);
            }
          },
      .set =
          [](Rules& rules, int value) {
            if constexpr (kIsFace) {
              rules.*kMember = value == 0 ? Value() : face_of(value);
            } else {
              rules.*kMember = static_cast<Value>(value);
            }
          }};
}

/// `words` are in the order of the member's enum.
template <auto kMember>
RuleOption choice(const char* name, const char* label, const char* help,
                  std::vector<RuleOption::Word> words) {
  RuleOption made = option<kMember>(name, label, help, 0, static_cast<int>(words.size()) - 1);
  made.kind = Kind::kWord;
  made.words = std::move(words);
  return made;
}

std::vector<RuleOption> describe() {
  return {
      option<&Rules::faces>("faces", "Faces", "The sides of a die.", 2, kMaxFaces),
      option<&Rules::wild>("wild", "Wild face", "The face that counts as any other.", 0, kMaxFaces),
      choice<&Rules::order>(
          "order", "Order of claims", "Which claims are raises.",
          {{"dudo", "Claims rise by quantity, then face; wilds come just before twice as many."},
           {"perudo", "Claims rise by quantity, then face; wilds come just after twice as many."},
           {"quantity", "Claims rise by quantity, then face."},
           {"face", "Claims rise by face, then quantity."},
           {"strict", "A raise lowers neither the quantity nor the face."},
           {"wild-high", "Claims rise by quantity, then face; the wild face is the highest."}}),
      choice<&Rules::wild_claims>(
          "wild_claims", "Claiming wilds", "When the wild face itself may be claimed.",
          {{"always", "Wilds may be claimed at any time."},
           {"not-opening", "A round may not open on wilds."},
           {"never", "Wilds may not be claimed."},
           {"cancel", "Once wilds are claimed, no face is wild for the rest of the round."}}),
      choice<&Rules::penalty>(
          "penalty", "Penalty", "What a challenge does to the dice.",
          {{"one", "The loser of a challenge loses one die."},
           {"difference",
            "The loser of a challenge loses as many dice as the claim was off by; an exact claim "
            "costs everyone else one."},
           {"shed", "The winner of a challenge gives up a die, and the first with none wins."}}),
      choice<&Rules::next_opener>(
          "next_opener", "Next opener", "Who opens the next round.",
          {{"winner", "The winner opens the next round."},
           {"loser", "The loser opens the next round."},
           {"after-loser", "The player after the loser opens next."},
           {"rotate", "The player after the last round's opener opens next."}}),
      option<&Rules::palifico>(
          "palifico", "Palifico",
          "A player who first drops to one die opens a round with no wilds and a fixed face."),
      option<&Rules::calza>("calza", "Calza",
                            "Calza calls the last claim exact, and costs a die if it is wrong."),
      option<&Rules::min_opening>("min_opening", "Lowest opening",
                                  "The least quantity that may open a round.", 1,
                                  kMaxPlayers * kMaxDice),
      option<&Rules::calza_players>("calza_players", "Fewest players for calza",
                                    "The fewest players with whom calza is allowed.", 2, 3),
      choice<&Rules::calza_prize>("calza_prize", "Prize for calza", "What a right calza does.",
                                  {{"regain", "A right calza wins a die back."},
                                   {"claimant", "A right calza costs the claimant a die."},
                                   {"others", "A right calza costs every other player a die."}}),
      option<&Rules::calza_anyone>(
          "calza_anyone", "Calza out of turn",
          "With real dice, anyone but the claimant may call calza out of turn."),
      choice<&Rules::palifico_change>(
          "palifico_change", "Changing the face in palifico",
          "Who may change the face in a palifico round.",
          {{"never", "Every raise in a palifico round keeps the face."},
           {"veterans",
            "A player who has had a palifico round may change the face in another's."}}),
  };
}

[[noreturn]] void refuse(const RuleOption& option, const std::string& given) {
  std::string allowed;
  if (option.kind == Kind::kNumber) {
    allowed = "from " + std::to_string(option.lowest) + " to " + std::to_string(option.highest);
  } else if (option.kind == Kind::kFace) {
    allowed = "a face, or none";
  } else {
    for (int value = option.lowest; value <= option.highest; ++value) {
      allowed += (allowed.empty() ? "one of " : ", ") + option.spell(value);
    }
  }
  throw InputError(option.name + " must be " + allowed + ", not " + given);
}

}  // namespace

void RuleOption::check(int value) const {
  if (value < lowest || value > highest) refuse(*this, std::to_string(value));
}

std::string RuleOption::spell(int value) const {
  check(value);
  if (kind == Kind::kWord) return words[value].word;
  if (kind == Kind::kSwitch) return value != 0 ? "yes" : "no";
  return kind == Kind::kFace && value == 0 ? "none" : std::to_string(value);
}

int RuleOption::read(std::string_view text) const {
  for (int value = lowest; value <= highest; ++value) {
    if (spell(value) == text) return value;
  }
  refuse(*this, std::string("'").append(text).append("'"));
}

std::span<const RuleOption> rule_options() {
  static const std::vector<RuleOption> options = describe();
  return options;
}

const RuleOption& rule_option(std::string_view name) {
  const auto options = rule_options();
  const auto found = std::ranges::find(options, name, &RuleOption::name);
  if (found != options.end()) return *found;
  std::string known;
  for (const RuleOption& each : options) known += (known.empty() ? "" : ", ") + each.name;
  throw InputError("there is no rule option '" + std::string(name) + "'; they are " + known);
}

}  // namespace dudo
