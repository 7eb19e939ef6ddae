#include "dudo/coach/play_out.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// A line of play that is less likely than this is followed only some of the time.
constexpr double kLeastWeight = 0.4;

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Takes from `values` the part that follows the luck of `control`, whose true mean is known.
void remove_luck(std::span<double> values, std::span<const double> control, double true_mean) {
  const double centre = mean(control);
  double covariance = 0;
  double variance = 0;
  for (std::size_t deal = 0; deal < values.size(); ++deal) {
    covariance += (control[deal] - centre) * (values[deal] - values[0]);
    variance += (control[deal] - centre) * (control[deal] - centre);
  }
  if (variance < kNegligible) return;
  for (std::size_t deal = 0; deal < values.size(); ++deal) {
    values[deal] -= covariance / variance * (control[deal] - true_mean);
  }
}

/// Values one action. It remembers the bot's answers, as many deals put the same questions.
class Trial {
 public:
  Trial(const View& view, std::span<const Reading> readings, const Bot& bot,
        const MatchEquity& equity)
      : view_(view),
        readings_(readings),
        bot_(bot),
        past_(bot.reads_past() ? view.past() : kNoPast),
        outlook_(equity),
        baseline_(equity.before(view.position(), view.seat())) {}

  std::vector<double> run(std::optional<Action> action, std::span<const Deal> deals,
                          std::uint64_t seed) {
    Position position = view_.position();
    std::vector<double> values(deals.size());
    if (action && !action->is_claim()) {
      values.assign(deals.size(), exact_value(position, *action, view_.seat()));
      return values;
    }
    if (action) position.claim(action->claim());
    std::vector<double> if_challenged(deals.size());
    for (std::size_t deal = 0; deal < deals.size(); ++deal) {
      values[deal] = play_on(position, deals[deal], Random(seed, deal + 1));
      if_challenged[deal] =
          value_of(position, Action::challenge(), position.player(), count(position, deals[deal]));
    }
    remove_luck(values, if_challenged,
                exact_value(position, Action::challenge(), position.player()));
    return values;
  }

 private:
  static int count(const Position& position, const Deal& deal) {
    int total = 0;
    for (const Hand hand : deal) total += hand.count(position.rules(), position.last_claim().face);
    return total;
  }

  [[nodiscard]] double value_of(const Position& position, Action call, Seat caller,
                                int counted) const {
    return outlook_.after(position,
                          {.claimant = position.claimant(),
                           .caller = caller,
                           .quantity = position.last_claim().quantity,
                           .count = counted,
                           .calza = call.is_calza()},
                          view_.seat());
  }

  [[nodiscard]] double exact_value(const Position& position, Action call, Seat caller) const {
    const auto odds = count_odds({position, view_.seat(), view_.hand()}, readings_);
    double value = 0;
    for (int counted = 0; counted < std::ssize(odds); ++counted) {
      value += odds[counted] * value_of(position, call, caller, counted);
    }
    return value;
  }

  /// Every call on the way counts with its probability, and only the raises are drawn.
  double play_on(Position position, const Deal& deal, Random random) {
    double value = baseline_;
    double weight = 1;
    for (std::uint64_t line = 0;;) {
      const ActionMix& mix =
          mix_of({position, position.player(), deal[position.player()], past_}, line);
      const int counted = count(position, deal);
      double raising = 0;
      for (const auto& [action, probability] : mix) {
        if (action.is_claim()) {
          raising += probability;
        } else {
          const double ending = value_of(position, action, position.player(), counted);
          value += weight * probability * (ending - baseline_);
        }
      }
      weight *= raising;
      if (random.unit() * kLeastWeight >= weight) return value;
      weight = std::max(weight, kLeastWeight);
      double draw = random.unit() * raising;
      Claim raise;
      for (const auto& [action, probability] : mix) {
        if (!action.is_claim() || draw < 0) continue;
        raise = action.claim();
        draw -= probability;
      }
      position.claim(raise);
      line = Random(line, position.last_rung()).next();
    }
  }

  /// `line` is a hash of the claims since the action.
  const ActionMix& mix_of(const View& view, std::uint64_t line) {
    const auto [known, is_new] = mixes_.try_emplace(line ^ view.hand().bits());
    if (is_new) bot_.probabilities(view, known->second);
    return known->second;
  }

  const View& view_;
  std::span<const Reading> readings_;
  const Bot& bot_;
  const Past& past_;
  const MatchEquity& outlook_;
  double baseline_;  // What a line that is dropped counts as.
  std::unordered_map<std::uint64_t, ActionMix> mixes_;
};

}  // namespace

std::vector<std::vector<double>> play_out(const View& view, std::span<const Reading> readings,
                                          const Bot& bot, const MatchEquity& equity,
                                          std::span<const std::optional<Action>> actions, int deals,
                                          std::uint64_t seed, const Poll& poll) {
  const Position& position = view.position();
  for (const auto& action : actions) {
    if (!action && !position.may_challenge())
      throw IllegalMoveError("there is no claim to wait on");
    if (!action) continue;
    const bool legal = action->is_calza()
                           ? position.may_calza(view.seat())
                           : view.seat() == position.player() && position.is_legal(*action);
    if (!legal) position.refuse(*action, view.seat());
  }
  const std::vector<Deal> dealt = guess_deals(view, readings, deals, seed);
  std::vector<std::vector<double>> values(actions.size());
  run_parallel(
      actions.size(), available_threads(),
      [&](std::uint64_t index, int /*thread*/) {
        values[index] = Trial(view, readings, bot, equity).run(actions[index], dealt, seed);
      },
      poll);
  return values;
}

}  // namespace dudo
