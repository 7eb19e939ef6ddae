#include <algorithm>
#include <utility>
#include <vector>

#include "dudo/game/options.hpp"
#include "dudo/train/trainer.hpp"

namespace dudo {
namespace {

/// Values, each drawn as often as its weight says.
template <class Value>
using Weighted = std::vector<std::pair<Value, unsigned>>;

template <class Value>
Value draw(const Weighted<Value>& weighted, Random& random) {
  unsigned total = 0;
  for (const auto& each : weighted) total += each.second;
  unsigned ticket = random.below(total);
  auto drawn = weighted.begin();
  for (; ticket >= drawn->second; ++drawn) ticket -= drawn->second;
  return drawn->first;
}

/// An option and a value, as a record spells them.
using Change = std::pair<const char*, const char*>;

struct MatchMix {
  Weighted<int> players;  ///< A large table shrinks through every smaller size.
  Weighted<const char*> presets;
  /// The more that a rule changes good play, the more often it is drawn.
  Weighted<Change> changes;
  unsigned one_changed_in;
  /// Small tables decide a match, and few matches of five dice reach any one endgame.
  int most_players_in_endgames;
  unsigned one_endgame_in;
};

MatchMix range_mix() {
  return {.players = {{2, 44}, {3, 56}, {4, 54}, {5, 10}, {6, 28}, {7, 2}, {8, 2}, {9, 1}, {10, 3}},
          .presets = {{"perudo", 52}, {"dudo", 22}, {"perudo-boxed", 18}, {"liars-dice", 8}},
          .changes = {{{"penalty", "shed"}, 16},
                      {{"penalty", "one"}, 2},
                      {{"penalty", "difference"}, 2},
                      {{"order", "strict"}, 8},
                      {{"order", "face"}, 6},
                      {{"order", "quantity"}, 2},
                      {{"order", "wild-high"}, 3},
                      {{"wild_claims", "cancel"}, 12},
                      {{"wild_claims", "never"}, 2},
                      {{"wild", "none"}, 6},
                      {{"next_opener", "after-loser"}, 2},
                      {{"next_opener", "rotate"}, 2},
                      {{"next_opener", "winner"}, 1},
                      {{"min_opening", "3"}, 2},
                      {{"palifico_change", "veterans"}, 3},
                      {{"calza", "yes"}, 2},
                      {{"calza_players", "2"}, 3},
                      {{"calza_prize", "others"}, 3},
                      {{"calza_prize", "claimant"}, 3},
                      {{"faces", "2"}, 1},
                      {{"faces", "3"}, 2},
                      {{"faces", "4"}, 2},
                      {{"faces", "5"}, 1},
                      {{"faces", "8"}, 2},
                      {{"faces", "10"}, 1},
                      {{"faces", "12"}, 1}},
          .one_changed_in = 4,
          .most_players_in_endgames = 3,
          .one_endgame_in = 4};
}

/// Checkpoints name a match by its place in the list that this makes, so it must not change.
MatchMix deal_mix() {
  return {
      .players = {{2, 850}, {3, 220}, {4, 180}, {5, 60}, {6, 115}, {7, 8}, {8, 6}, {9, 3}, {10, 8}},
      .presets =
          {{"perudo", 44}, {"dudo", 33}, {"perudo-boxed", 17}, {"bluff", 2}, {"liars-dice", 4}},
      .changes = {{{"penalty", "shed"}, 28},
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
                  {{"faces", "12"}, 1}},
      .one_changed_in = 6,
      .most_players_in_endgames = 2,
      .one_endgame_in = 2};
}

Rules with_house_rule(Rules rules, Change change) {
  const auto [name, value] = change;
  const RuleOption& option = rule_option(name);
  option.set(rules, option.read(value));
  if (option.name.starts_with("calza")) rules.calza = true;
  if (option.name.starts_with("palifico")) rules.palifico = true;
  if (rules.penalty == Penalty::kShed) rules.calza = rules.palifico = false;
  if (rules.wild) rules.wild = face_of(std::min(number(*rules.wild), rules.faces));
  return rules;
}

int starting_dice(const MatchMix& mix, int players, Random& random) {
  if (players <= mix.most_players_in_endgames && random.below(mix.one_endgame_in) == 0) {
    return 1 + static_cast<int>(random.below(3));
  }
  return random.below(40) == 0 ? 6 + static_cast<int>(random.below(5)) : 5;
}

}  // namespace

std::vector<Match> training_matches(NetworkKind kind) {
  const MatchMix mix = kind == NetworkKind::kRanges ? range_mix() : deal_mix();
  constexpr int kMatches = 4096;
  Random random(0, 0);
  std::vector<Match> distinct;
  std::vector<Match> matches;
  for (int i = 0; i < kMatches; ++i) {
    const int players = draw(mix.players, random);
    Rules rules = Rules::preset(draw(mix.presets, random));
    if (random.below(mix.one_changed_in) == 0)
      rules = with_house_rule(rules, draw(mix.changes, random));
    const std::vector<int> dice(players, starting_dice(mix, players, random));
    const auto same = std::ranges::find_if(distinct, [&](const Match& match) {
      return match.rules() == rules && std::ranges::equal(match.dice(), dice);
    });
    matches.push_back(same != distinct.end() ? *same : distinct.emplace_back(rules, dice));
  }
  return matches;
}

}  // namespace dudo
