#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "dudo/game/options.hpp"
#include "dudo/train/trainer.hpp"

namespace dudo {
namespace {

/// One of the values, each as often as its weight says.
template <class Value, std::size_t kCount>
Value draw(const std::array<std::pair<Value, unsigned>, kCount>& weighted, Random& random) {
  unsigned total = 0;
  for (const auto& each : weighted) total += each.second;
  unsigned ticket = random.below(total);
  auto drawn = weighted.begin();
  for (; ticket >= drawn->second; ++drawn) ticket -= drawn->second;
  return drawn->first;
}

using Weighted = std::pair<int, unsigned>;

// A large table shrinks through every smaller size, and its matches are long.
constexpr std::array<Weighted, 9> kTableSizes{
    {{2, 850}, {3, 220}, {4, 180}, {5, 60}, {6, 115}, {7, 8}, {8, 6}, {9, 3}, {10, 8}}};
constexpr std::array<std::pair<const char*, unsigned>, 5> kPresets{
    {{"perudo", 44}, {"dudo", 33}, {"perudo-boxed", 17}, {"bluff", 2}, {"liars-dice", 4}}};

/// An option and a value, as a record spells them.
using Change = std::pair<const char*, const char*>;

// The more that a rule changes good play, the more often it is drawn.
constexpr std::array<std::pair<Change, unsigned>, 22> kChanges{{
    {{"penalty", "shed"}, 28},
    {{"penalty", "one"}, 1},
    {{"penalty", "difference"}, 2},
    {{"order", "strict"}, 8},
    {{"order", "face"}, 4},
    {{"order", "quantity"}, 1},
    {{"wild_claims", "cancel"}, 6},
    {{"wild_claims", "never"}, 1},
    {{"wild", "none"}, 4},
    {{"next_opener", "after-loser"}, 2},
    {{"min_opening", "2"}, 1},
    {{"min_opening", "4"}, 1},
    {{"calza", "yes"}, 1},
    {{"calza_players", "2"}, 3},
    {{"calza_prize", "others"}, 3},
    {{"calza_prize", "claimant"}, 3},
    {{"faces", "2"}, 1},
    {{"faces", "3"}, 1},
    {{"faces", "4"}, 1},
    {{"faces", "8"}, 1},
    {{"faces", "10"}, 1},
    {{"faces", "12"}, 1},
}};

Rules with_house_rule(Rules rules, Random& random) {
  const auto [name, value] = draw(kChanges, random);
  const RuleOption& option = rule_option(name);
  option.set(rules, option.read(value));
  if (option.name.starts_with("calza")) rules.calza = true;
  if (rules.penalty == Penalty::kShed) rules.calza = rules.palifico = false;
  if (rules.wild) rules.wild = face_of(std::min(number(*rules.wild), rules.faces));
  return rules;
}

int starting_dice(int players, Random& random) {
  // Endgames decide a match, and few matches of five dice reach any one of them.
  if (players == 2 && random.below(2) == 0) return 1 + static_cast<int>(random.below(3));
  return random.below(40) == 0 ? 6 + static_cast<int>(random.below(5)) : 5;
}

}  // namespace

std::vector<Match> training_matches() {
  constexpr int kMatches = 4096;
  Random random(0, 0);
  std::vector<Match> distinct;
  std::vector<Match> matches;
  for (int i = 0; i < kMatches; ++i) {
    const int players = draw(kTableSizes, random);
    Rules rules = Rules::preset(draw(kPresets, random));
    if (random.below(6) == 0) rules = with_house_rule(rules, random);
    const std::vector<int> dice(players, starting_dice(players, random));
    const auto same = std::ranges::find_if(distinct, [&](const Match& match) {
      return match.rules() == rules && std::ranges::equal(match.dice(), dice);
    });
    matches.push_back(same != distinct.end() ? *same : distinct.emplace_back(rules, dice));
  }
  return matches;
}

}  // namespace dudo
