#include "dudo/opponents/habit_counts.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "game/odds.hpp"

namespace dudo {
namespace {

void count_occasion(HabitCounts& counts, CountedHabit habit, bool did, double weight = 1) {
  HabitCount& count = counts[static_cast<int>(habit)];
  count.occasions += weight;
  count.times += did ? weight : 0;
}

CountedHabit challenge_habit(double claim_probability) {
  if (claim_probability < 0.3) return CountedHabit::kChallengesUnlikely;
  return claim_probability <= 0.6 ? CountedHabit::kChallengesDoubtful
                                  : CountedHabit::kChallengesLikely;
}

/// Counts each of the actions that the player to move might take by its probability.
void count_turn(HabitCounts& counts, const Position& position, std::optional<Hand> hand,
                const ActionMix& mix) {
  using enum CountedHabit;
  const Rules& rules = position.rules();
  std::array<std::optional<Claim>, kMaxFaces + 1> lowest;
  int open_faces = 0;
  int most_held = 0;
  for (int face = 1; face <= rules.faces; ++face) {
    lowest[face] = lowest_claim(position, face_of(face));
    if (!lowest[face]) continue;
    ++open_faces;
    if (hand) most_held = std::max(most_held, hand->count(rules, face_of(face)));
  }
  const bool opens = !position.may_challenge();
  for (const auto& [action, weight] : mix) {
    const bool may_raise = !opens && open_faces > 0;
    if (may_raise) count_occasion(counts, kChallenges, action.is_challenge(), weight);
    if (may_raise && hand) {
      const View view(position, position.player(), *hand);
      const CountedHabit habit = challenge_habit(view.claim_probability(position.last_claim()));
      count_occasion(counts, habit, action.is_challenge(), weight);
    }
    if (!action.is_claim()) continue;
    const Claim claim = action.claim();
    if (!opens) count_occasion(counts, kJumps, claim != lowest[number(claim.face)], weight);
    if (open_faces == 1) continue;
    if (!opens) count_occasion(counts, kFollows, claim.face == position.last_claim().face, weight);
    if (!hand) continue;
    const int held = hand->count(rules, claim.face);
    count_occasion(counts, opens ? kOpensMissingFace : kBluffs, held == 0, weight);
    if (opens) count_occasion(counts, kOpensBestFace, held > 0 && held == most_held, weight);
  }
}

/// The seat's hand if it is known, and otherwise some that have the dice that were shown.
std::vector<Hand> guess_hands(const FinishedRound& round, Seat seat) {
  constexpr int kGuesses = 64;
  const Rules& rules = round.position.rules();
  const int unknown = round.position.dice(seat) - round.shown[seat].size();
  Random random(0, 0);
  std::vector<Hand> hands(unknown > 0 ? kGuesses : 1);
  for (Hand& hand : hands) {
    const Hand rest = Hand::roll(unknown, rules.faces, random);
    hand = Hand::from_bits(rules, round.shown[seat].bits() + rest.bits());
  }
  return hands;
}

}  // namespace

HabitCounts count_habits(const FinishedRound& round, Seat seat) {
  HabitCounts counts{};
  round.for_each_move([&](const Position& before, Seat mover, Action action) {
    if (mover != seat || before.player() != seat) return;
    count_turn(counts, before, round.hand(seat), {{action, 1}});
  });
  if (!round.call.is_challenge()) return counts;
  if (round.caller == seat) {
    count_occasion(counts, CountedHabit::kChallengesWon, round.caller_right);
  } else if (round.position.claimant() == seat) {
    count_occasion(counts, CountedHabit::kCaught, round.caller_right);
  }
  return counts;
}

HabitCounts expect_habits(const FinishedRound& round, Seat seat, const Bot& bot) {
  constexpr double kAnyMove = 0.01;
  HabitCounts counts{};
  const std::vector<Hand> hands = guess_hands(round, seat);
  std::vector<double> weights(hands.size(), 1);
  round.for_each_move([&](const Position& before, Seat mover, Action action) {
    if (mover != seat || before.player() != seat) return;
    std::vector<ActionMix> mixes(hands.size());
    bot.probabilities_by_hand(before, kNoPast, hands, mixes);
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t guess = 0; guess < hands.size(); ++guess) {
      const double share = weights[guess] / sum;
      weights[guess] = share * kAnyMove;
      for (WeightedAction& each : mixes[guess]) {
        each.probability *= share;
        if (each.action == action) weights[guess] += each.probability;
      }
      count_turn(counts, before, round.hand(seat), mixes[guess]);
    }
  });
  return counts;
}

}  // namespace dudo
