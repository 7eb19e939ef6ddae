#include "equity/learned_equity.hpp"

#include <algorithm>
#include <cmath>

#include "network/field.hpp"
#include "network/menu.hpp"

namespace dudo {
namespace {

// The chances are the softmax of the seats' scores, and a score is a sum of weights.
constexpr int kPenalties = 3;
constexpr auto kDice = network::kNoFields.then(kPenalties, 6, kMaxDice);
constexpr auto kTurn = kDice.then(kPenalties, 2, 6, kMaxPlayers);
constexpr auto kNext = kTurn.then(kPenalties, 2, kMaxDice, kMaxDice);
constexpr auto kDuel = kNext.then(kPenalties, 5, 2, kMaxDice, kMaxDice);
constexpr auto kPrevious = kDuel.then(kPenalties, kMaxDice, kMaxDice);
constexpr auto kLearner = kPrevious.then(2, 6, kMaxDice);

/// Calls `visit(seat, inputs)` for each seat that has dice.
template <class Visit>
void for_each_seat(const Position& position, Seat learner, Visit visit) {
  const Rules& rules = position.rules();
  const int left = position.players_left();
  std::array<Seat, kMaxPlayers> seats{position.opener()};
  for (int turn = 1; turn < left; ++turn) seats[turn] = position.next_seat(seats[turn - 1]);
  for (int turn = 0; turn < left; ++turn) {
    const int dice = position.dice(seats[turn]) - 1;
    const int next = position.dice(seats[turn + 1 == left ? 0 : turn + 1]) - 1;
    const int previous = position.dice(seats[(turn == 0 ? left : turn) - 1]) - 1;
    visit(seats[turn], std::array{kDice(rules.penalty, left - 2, dice),
                                  kTurn(rules.penalty, position.palifico(), left - 2, turn),
                                  left == 2 ? kDuel(rules.penalty, rules.order, turn, dice, next)
                                            : kNext(rules.penalty, turn, dice, next),
                                  kPrevious(rules.penalty, dice, previous),
                                  kLearner(seats[turn] == learner, left - 2, dice)});
  }
}

}  // namespace

LearnedEquity::LearnedEquity() : weights((kLearner.end() + 15) / 16 * 16) {
  // A first guess, so that the first payoffs point the right way.
  for (int penalty = 0; penalty < kPenalties; ++penalty) {
    const float sign = penalty == static_cast<int>(Penalty::kShed) ? -1 : 1;
    for (int players = 0; players < kDice.sizes[1]; ++players) {
      for (int dice = 1; dice <= kMaxDice; ++dice) {
        weights[kDice(penalty, players, dice - 1)] = sign * 2 * std::sqrt(static_cast<float>(dice));
      }
    }
  }
}

BySeat LearnedEquity::chances(const Table& table, Seat learner) const {
  BySeat scores{};
  if (table.winner() != kNoSeat) {
    scores[table.winner()] = 1;
    return scores;
  }
  const int players = table.position().players();
  std::fill_n(scores.begin(), players, -1e3F);
  for_each_seat(table.position(), learner, [&](Seat seat, const auto& inputs) {
    scores[seat] = 0;
    for (const int input : inputs) scores[seat] += weights[input];
  });
  network::softmax(scores, players);
  std::fill(scores.begin() + players, scores.end(), 0.0F);
  return scores;
}

void LearnedEquity::learn(const Position& start, Seat learner, const BySeat& change,
                          std::span<float> gradient) {
  for_each_seat(start, learner, [&](Seat seat, const auto& inputs) {
    for (const int input : inputs) gradient[input] += change[seat];
  });
}

float stake(const Position& position, const BySeat& chances, Seat seat) {
  // A die is worth about 2 / dice of a score: this seat's own, or else one of the others'.
  float theirs = 0;
  for (Seat other = position.next_seat(seat); other != seat; other = position.next_seat(other)) {
    theirs += 2 / static_cast<float>(position.dice(other));
  }
  const auto others = static_cast<float>(position.players_left() - 1);
  const float swing = (2 / static_cast<float>(position.dice(seat))) + (theirs / (others * others));
  return swing * std::max(chances[seat] * (1 - chances[seat]), 0.01F);
}

}  // namespace dudo
