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
RuleOption option(std::string name, std::string label, std::string help, int lowest = 0,
                  int highest = 1) {
  using Value = std::remove_cvref_t<decltype(Rules{}.*kMember)>;
  constexpr bool kIsFace = std::is_same_v<Value, std::optional<Face>>;
  return {
      .name = std::move(name),
      .label = std::move(label),
      .help = std::move(help),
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
RuleOption choice(std::string name, std::string label, std::string help,
                  std::vector<RuleOption::Word> words) {
  RuleOption made = option<kMember>(std::move(name), std::move(label), std::move(help), 0,
                                    static_cast<int>(words.size()) - 1);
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
          {{"dudo", "By quantity, then face; n wilds come just before 2n of another face."},
           {"perudo", "By quantity, then face; n wilds come just after 2n of another face."},
           {"quantity", "By quantity, then face, the wild face too."},
           {"face", "By face, then quantity."},
           {"strict", "A raise lowers neither the quantity nor the face."}}),
      choice<&Rules::wild_claims>(
          "wild_claims", "Claiming wilds", "When the wild face itself may be claimed.",
          {{"always", "At any time."},
           {"not-opening", "At any time but to open a round."},
           {"never", "Never."},
           {"cancel", "At any time, and then no face is wild for the rest of the round."}}),
      choice<&Rules::penalty>(
          "penalty", "Penalty", "What a challenge does to the dice.",
          {{"one", "Its loser loses one die."},
           {"difference", "Its loser loses as many dice as the claim was off by."},
           {"shed", "Its winner gives up a die, and the first player with none wins."}}),
      choice<&Rules::next_opener>("next_opener", "Next opener", "Who opens after a challenge.",
                                  {{"winner", "Its winner."},
                                   {"loser", "Its loser."},
                                   {"after-loser", "The player after its loser."}}),
      option<&Rules::palifico>(
          "palifico", "Palifico",
          "A player who first drops to one die opens a round with no wilds and a fixed face."),
      option<&Rules::calza>("calza", "Calza", "A player may call the last claim exactly right."),
      option<&Rules::min_opening>("min_opening", "Lowest opening",
                                  "The least quantity that may open a round.", 1,
                                  kMaxPlayers * kMaxDice),
      option<&Rules::calza_players>("calza_players", "Players for calza",
                                    "The fewest players with whom calza is allowed.", 2, 3),
      choice<&Rules::calza_prize>("calza_prize", "Prize for calza",
                                  "What a right calza does. A wrong one costs its caller a die.",
                                  {{"regain", "The caller wins a die back."},
                                   {"claimant", "The claimant loses a die."},
                                   {"others", "Every other player loses a die."}}),
      option<&Rules::calza_anyone>("calza_anyone", "Calza out of turn",
                                   "Anyone but the claimant may call calza, at any time."),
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
