#include "dudo/opponents/reading.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "dudo/cfr/solver.hpp"
#include "dudo/support/error.hpp"
#include "game/odds.hpp"

namespace dudo {
namespace {

/// Every round that can be solved has all its hands listed.
constexpr int kMostHands = kMaxCfrHands;
/// A bot is asked about each hand at each claim. Past this, a seat's earliest claims go unread.
constexpr int kMostQuestions = 3 * kMostHands;

Reading by_the_odds(const Rules& rules, int dice) {
  if (dice == 0) return {.hands = {Hand()}, .weights = {1}};
  double different = 1;
  for (int die = 1; die <= dice; ++die) different = different * (rules.faces - 1 + die) / die;
  Reading reading;
  if (different > kMostHands) {
    Random random(0, 0);
    for (int roll = 0; roll < kMostHands; ++roll) {
      reading.hands.push_back(Hand::roll(dice, rules.faces, random));
    }
    reading.weights.assign(kMostHands, 1.0 / kMostHands);
    return reading;
  }
  const Hands all(rules, dice);
  for (int hand = 0; hand < all.size(); ++hand) reading.hands.emplace_back(rules, all.hand(hand));
  reading.weights.assign(all.probabilities().begin(), all.probabilities().end());
  return reading;
}

/// A player who likes small raises: each die that a raise skips halves its appeal. Half the time
/// that is all, and otherwise the appeal is also multiplied by the cube of the claim's chance to be
/// true. So a plausible claim tells something, and a wild one little.
class CarelessPlayer {
 public:
  explicit CarelessPlayer(const Position& position)
      : position_(position), dice_(position.dice(position.player())) {
    for (const Action action : position.legal_actions()) {
      if (!action.is_claim()) continue;
      const Claim claim = action.claim();
      const int row = number(claim.face) - 1;
      if (lowest_[row] == 0) lowest_[row] = claim.quantity;
      blind_total_ += blind_appeal(claim);
      for (int held = 0; held <= dice_; ++held) totals_[row][held] += appeal(claim, held);
    }
  }

  [[nodiscard]] double chance_of(Claim claim, Hand hand) const {
    const Rules& rules = position_.rules();
    double total = 0;
    for (int face = 1; face <= rules.faces; ++face) {
      total += totals_[face - 1][hand.count(rules, face_of(face))];
    }
    const double chosen = total > 0 ? appeal(claim, hand.count(rules, claim.face)) / total : 0;
    return (chosen + (blind_appeal(claim) / blind_total_)) / 2;
  }

 private:
  [[nodiscard]] double blind_appeal(Claim claim) const {
    const int skipped = claim.quantity - lowest_[number(claim.face) - 1];
    return position_.may_challenge() ? std::ldexp(1, -skipped) : 1;
  }

  [[nodiscard]] double appeal(Claim claim, int held) const {
    const Odds& odds = Odds::of(position_.rules(), claim.face);
    const double holds = odds.at_least(claim.quantity - held, position_.total_dice() - dice_);
    return blind_appeal(claim) * holds * holds * holds;
  }

  const Position& position_;
  int dice_;
  std::array<int, kMaxFaces> lowest_{};  // The least legal quantity of each face.
  double blind_total_ = 0;
  std::array<std::array<double, kMaxDice + 1>, kMaxFaces> totals_{};  // By face and own count.
};

/// `chances(before, hands, claim)` is how often the seat makes a claim with each of the reading's
/// hands. It is asked about at most `most_questions` hands in all.
template <class Chances>
Reading read_by(const Match& match, const Position& position, Seat seat, double doubt,
                int most_questions, const Poll& poll, Chances chances) {
  if (!(doubt > 0 && doubt <= 1)) {
    throw InputError("doubt must be above 0 and at most 1, not " + std::to_string(doubt));
  }
  if (seat < 0 || seat >= position.players()) {
    throw InputError("there is no seat " + std::to_string(seat));
  }
  Position before = position.start();
  Reading reading = by_the_odds(match.rules(), position.dice(seat));
  int unread = 0;
  position.for_each_claim([&](Seat maker, Claim /*claim*/) { unread += maker == seat ? 1 : 0; });
  const auto most_claims = most_questions / std::ssize(reading.hands);
  position.for_each_claim([&](Seat maker, Claim claim) {
    if (maker == seat && unread-- <= most_claims) {
      const CarelessPlayer careless(before);
      const std::vector<double> chance = chances(before, reading.hands, claim);
      double total = 0;
      for (int index = 0; index < std::ssize(reading.hands); ++index) {
        const Hand hand = reading.hands[index];
        total += reading.weights[index] *=
            std::lerp(chance[index], careless.chance_of(claim, hand), doubt);
      }
      for (double& weight : reading.weights) weight /= total;
      if (poll) poll(0);
    }
    before.claim(claim);
  });
  return reading;
}

void check_readings(const View& view, std::span<const Reading> readings) {
  const Position& position = view.position();
  bool fit = std::ssize(readings) == position.players();
  for (Seat seat = 0; fit && seat < position.players(); ++seat) {
    const auto& [hands, weights] = readings[seat];
    fit =
        !hands.empty() && hands.size() == weights.size() && hands[0].size() == position.dice(seat);
  }
  if (!fit) throw InputError("each seat needs a reading of its own dice");
}

}  // namespace

std::vector<double> Reading::counts(const Rules& rules, Face face) const {
  std::vector<double> odds(hands.at(0).size() + 1);
  for (std::size_t index = 0; index < hands.size(); ++index) {
    odds.at(hands[index].count(rules, face)) += weights.at(index);
  }
  return odds;
}

Reading read_claims(const Match& match, const Position& position, Seat seat, const Bot& bot,
                    double doubt, const Poll& poll, const Past& past) {
  const auto ask = [&](const Position& before, std::span<const Hand> hands, Claim claim) {
    std::vector<ActionMix> mixes(hands.size());
    bot.probabilities_by_hand(before, past, hands, mixes);
    std::vector<double> chances;
    for (const ActionMix& mix : mixes) {
      double& chance = chances.emplace_back();
      for (const auto& [action, probability] : mix) chance += action == claim ? probability : 0;
    }
    return chances;
  };
  return read_by(match, position, seat, doubt, kMostQuestions, poll, ask);
}

Reading read_claims(const Match& match, const Position& position, Seat seat,
                    const Strategy& strategy, double doubt, const Poll& poll) {
  const Round& round = strategy.round();
  if (position.players_left() != 2 || round.rules().faces != match.rules().faces ||
      round.dice(Player::kOpener) != position.dice(position.opener()) ||
      round.total_dice() != position.total_dice()) {
    throw InputError("the strategy is for another round");
  }
  std::vector<Claim> claims;
  position.for_each_claim([&](Seat /*maker*/, Claim claim) { claims.push_back(claim); });
  const std::vector<Rung> rungs = round.ladder().rungs_of(claims);
  std::vector<Choice> mix;
  const auto look_up = [&](const Position& before, std::span<const Hand> hands, Claim /*claim*/) {
    const int turn = before.num_claims();
    std::vector<double> chances;
    for (int index = 0; index < std::ssize(hands); ++index) {
      mix.clear();
      strategy.choices(index, std::span(rungs).first(turn), mix);
      const auto made = std::ranges::find(mix, rungs[turn], &Choice::rung);
      chances.push_back(made == mix.end() ? 0 : made->probability);
    }
    return chances;
  };
  return read_by(match, position, seat, doubt, std::numeric_limits<int>::max(), poll, look_up);
}

std::vector<double> count_odds(const View& view, std::span<const Reading> readings) {
  check_readings(view, readings);
  const Position& position = view.position();
  if (!position.may_challenge()) throw InputError("there is no claim yet");
  const Face face = position.last_claim().face;
  std::vector<double> odds(view.count(face) + 1);
  odds.back() = 1;
  for (Seat seat = 0; seat < position.players(); ++seat) {
    if (seat == view.seat()) continue;
    const std::vector<double> theirs = readings[seat].counts(view.rules(), face);
    std::vector<double> together(odds.size() + theirs.size() - 1);
    for (std::size_t count = 0; count < odds.size(); ++count) {
      for (std::size_t more = 0; more < theirs.size(); ++more) {
        together[count + more] += odds[count] * theirs[more];
      }
    }
    odds = std::move(together);
  }
  return odds;
}

double chance_right(const View& view, std::span<const Reading> readings, Action action) {
  Position position = view.position();
  if (action.is_claim()) position.claim(action.claim());
  const auto odds = count_odds({position, view.seat(), view.hand()}, readings);
  const int quantity = position.last_claim().quantity;
  double right = 0;
  double wrong = 0;
  for (int count = 0; count < std::ssize(odds); ++count) {
    const bool holds = action.is_calza() ? count == quantity : count >= quantity;
    (holds == action.is_challenge() ? wrong : right) += odds[count];
  }
  return right / (right + wrong);  // So that a certainty is exactly one.
}

std::vector<Deal> guess_deals(const View& view, std::span<const Reading> readings, int deals,
                              std::uint64_t seed) {
  check_readings(view, readings);
  if (deals < 1) throw InputError("deals must be at least 1, not " + std::to_string(deals));
  const Position& position = view.position();
  std::vector<Deal> dealt(deals);
  Random random(seed, 0);
  // From the opener on, so that the numbers of the seats make no difference.
  for (int turn = 0, seat = position.opener(); turn < position.players_left();
       ++turn, seat = position.next_seat(seat)) {
    const auto& [hands, weights] = readings[seat];
    const double offset = random.unit();
    std::size_t index = 0;
    double reached = weights[0];
    for (int deal = 0; deal < deals; ++deal) {
      while (reached * deals < deal + offset && index + 1 < hands.size())
        reached += weights[++index];
      dealt[deal][seat] = seat == view.seat() ? view.hand() : hands[index];
      std::swap(dealt[deal][seat], dealt[random.below(deal + 1)][seat]);
    }
  }
  return dealt;
}

}  // namespace dudo
