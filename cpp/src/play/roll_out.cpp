#include "dudo/play/roll_out.hpp"

#include <algorithm>
#include <unordered_map>

#include "dudo/game/table.hpp"

namespace dudo {
namespace {

/// Added to the chance of each claim, as people make claims that the bot never would.
constexpr double kSurprise = 0.01;

/// Guesses at one seat's hand, drawn in proportion to how well they explain its claims.
class Guesses {
 public:
  /// `turns` has the position before each of the seat's claims, and the claim.
  Guesses(const Position& position, Seat seat, std::span<const std::pair<Position, Claim>> turns,
          const Bot& bot, int count, Random& random) {
    std::unordered_map<std::uint64_t, double> known;
    double total = 0;
    for (int guess = 0; guess < count; ++guess) {
      const Hand hand = Hand::roll(position.dice(seat), position.rules().faces, random);
      const auto [weight, is_new] = known.try_emplace(hand.bits());
      if (is_new) weight->second = likelihood(hand, turns, bot);
      total += weight->second;
      hands_.push_back(hand);
      running_total_.push_back(total);
    }
  }

  [[nodiscard]] Hand draw(Random& random) const {
    const double point = random.unit() * running_total_.back();
    return hands_[std::ranges::lower_bound(running_total_, point) - running_total_.begin()];
  }

 private:
  static double likelihood(Hand hand, std::span<const std::pair<Position, Claim>> turns,
                           const Bot& bot) {
    double product = 1;
    ActionMix mix;
    for (const auto& [before, claim] : turns) {
      mix.clear();
      bot.probabilities(View(before, before.player(), hand), mix);
      double chance = kSurprise;
      for (const auto& [action, probability] : mix) {
        if (action == Action(claim)) chance += probability;
      }
      product *= chance;
    }
    return product;
  }

  std::vector<Hand> hands_;
  std::vector<double> running_total_;
};

std::array<int, kMaxPlayers> dice_of(const Position& position) {
  std::array<int, kMaxPlayers> dice{};
  for (Seat seat = 0; seat < position.players(); ++seat) dice[seat] = position.dice(seat);
  return dice;
}

}  // namespace

std::vector<Endings> roll_out(const Match& match, const View& view, const Bot& bot,
                              std::span<const Action> actions, int deals, std::uint64_t seed,
                              const Poll& poll) {
  constexpr std::size_t kTurnsRemembered = 16;  // More would only risk an underflow.
  const Position& position = view.position();
  const auto dice = dice_of(position);
  Random random(seed, 0);
  Table table(match, random, std::span(dice).first(position.players()), position.opener(),
              position.palifico());
  std::vector<std::vector<std::pair<Position, Claim>>> turns(position.players());
  position.for_each_claim([&](Seat maker, Claim claim) {
    if (maker != view.seat()) turns[maker].emplace_back(table.position(), claim);
    table.apply(claim);
  });

  std::vector<Guesses> guesses;
  for (Seat seat = 0; seat < position.players(); ++seat) {
    const auto latest = std::span(turns[seat]).last(std::min(turns[seat].size(), kTurnsRemembered));
    guesses.emplace_back(position, seat, latest, bot, deals, random);
    if (poll) poll(0);
  }

  std::vector<Endings> endings(actions.size() + (view.seat() == position.player() ? 0 : 1));
  std::vector<Hand> hands(position.players());
  ActionMix scratch;
  for (int deal = 0; deal < deals; ++deal) {
    for (Seat seat = 0; seat < position.players(); ++seat) {
      hands[seat] = seat == view.seat() ? view.hand() : guesses[seat].draw(random);
    }
    table.deal(hands);
    for (std::size_t index = 0; index < endings.size(); ++index) {
      Table played = table;
      Random choices(seed, deal + 1);
      bool ended = index < actions.size() && played.apply(actions[index], view.seat());
      while (!ended) {
        ended = played.apply(bot.act(played.view(played.player()), choices, scratch)).has_value();
      }
      ++endings[index][{dice_of(played.position()), played.position().opener()}];
    }
    if (poll && deal % 16 == 15) poll(deal);
  }
  return endings;
}

}  // namespace dudo
