#include "dudo/opponents/profile.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "dudo/support/error.hpp"
#include "opponents/seen_round.hpp"

namespace dudo {
namespace {

/// The expert's, then each naive kind's.
using ByKind = std::array<double, 1 + KindOdds::kNaiveKinds>;

/// The numbers of a `FittedPlayer`.
using Fitted = std::array<float, 1 + (sizeof(Habits) / sizeof(float))>;
struct FittedPlayer {
  float expert_moves;
  Habits habits;
};

struct FittedRange {
  float lowest;
  float highest;
  float spread;  ///< How far people stray from the kinds that fit them best.
};
constexpr std::array<FittedRange, Fitted{}.size()> kFittedRanges{{
    {0, 1, 0.4F},          // expert moves
    {0.02F, 0.5F, 0.04F},  // vagueness
    {0, 1.5F, 0.4F},       // trust
    {-0.2F, 0.5F, 0.1F},   // loyalty
    {-0.2F, 0.8F, 0.15F},  // following
    {-0.6F, 0.8F, 0.2F},   // patience
    {0, 1, 0.4F},          // jumping
    {0.1F, 1, 0.2F},       // comfort
    {0, 1, 0.2F},          // bluffing
    {0, 1, 0.25F},         // exactness
    {0, 1, 0.15F},         // sloppiness
}};

float within(float number, const FittedRange& range) {
  return std::clamp(number, range.lowest, range.highest);
}

/// The weights of a mixture of the kinds, by expectation and maximisation. What is taken of a
/// stranger counts for a few rounds.
KindOdds weigh_kinds(std::span<const SeenRound> rounds) {
  constexpr double kPriorRounds = 2;
  constexpr int kSteps = 30;
  const std::span kinds = KindOdds::naive_kinds();
  network::HandPlay play;
  std::vector<ByKind> likelihoods;
  for (const SeenRound& round : rounds) {
    ByKind& found = likelihoods.emplace_back(ByKind{round.likelihood(kinds[0], 1, play)});
    std::ranges::transform(kinds, found.begin() + 1, [&](const NaivePlayer& kind) {
      return round.likelihood(kind, KindOdds::kExpertMoves, play);
    });
  }
  const KindOdds stranger;
  ByKind prior{stranger.expert()};
  std::ranges::copy(stranger.naive(), prior.begin() + 1);
  ByKind weights = prior;
  for (int step = 0; step < kSteps; ++step) {
    ByKind shares{};
    for (const ByKind& round : likelihoods) {
      const double all = std::inner_product(round.begin(), round.end(), weights.begin(), 0.0);
      for (std::size_t kind = 0; kind < round.size(); ++kind) {
        shares[kind] += weights[kind] * round[kind] / all;
      }
    }
    for (std::size_t kind = 0; kind < weights.size(); ++kind) {
      weights[kind] = (shares[kind] + (kPriorRounds * prior[kind])) /
                      (static_cast<double>(rounds.size()) + kPriorRounds);
    }
  }
  std::array<float, KindOdds::kNaiveKinds> naive{};
  std::copy(weights.begin() + 1, weights.end(), naive.begin());
  return {static_cast<float>(weights[0]), naive};
}

/// The likeliest player, given the rounds and a normal prior about `usual`, by coordinate search.
Fitted fit_player(std::span<const SeenRound> rounds, const Fitted& usual, const Poll& poll) {
  constexpr int kSweeps = 10;
  network::HandPlay play;
  const auto log_posterior = [&](const Fitted& numbers) {
    double sum = 0;
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      const double strayed = (numbers[at] - usual[at]) / kFittedRanges[at].spread;
      sum -= strayed * strayed / 2;
    }
    const auto [expert_moves, habits] = std::bit_cast<FittedPlayer>(numbers);
    const NaivePlayer naive(habits);
    for (const SeenRound& round : rounds) {
      sum += std::log(round.likelihood(naive, expert_moves, play));
    }
    return sum;
  };
  Fitted best{};
  std::ranges::transform(usual, kFittedRanges, best.begin(), within);
  double highest = log_posterior(best);
  const auto gains_by = [&](std::size_t at, float step) {
    Fitted tried = best;
    tried[at] = within(best[at] + step, kFittedRanges[at]);
    const double found = tried == best ? highest : log_posterior(tried);
    if (found <= highest) return false;
    best = tried;
    highest = found;
    return true;
  };
  Fitted steps{};
  std::ranges::transform(kFittedRanges, steps.begin(), &FittedRange::spread);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t at = 0; at < steps.size(); ++at) {
      if (gains_by(at, steps[at])) continue;
      steps[at] *= gains_by(at, -steps[at]) ? -1 : 0.5F;
    }
    if (poll) poll(0);
  }
  return best;
}

Profile learn_profile(std::span<const SeenRound> rounds, const Poll& poll) {
  const KindOdds kinds = weigh_kinds(rounds);
  const FittedPlayer usual{.expert_moves = kinds.expert(), .habits = kinds.habits()};
  const Fitted fitted = fit_player(rounds, std::bit_cast<Fitted>(usual), poll);
  return Profile({fitted.begin(), fitted.end()});
}

}  // namespace

Profile::Profile(std::vector<float> numbers) : numbers_(std::move(numbers)) {
  const auto fits = [](float number, const FittedRange& range) {
    return number == within(number, range);
  };
  if (!std::ranges::equal(numbers_, kFittedRanges, fits)) {
    throw InputError("these are not the numbers of a profile");
  }
}

Habits Profile::habits() const {
  Fitted fitted{};
  std::ranges::copy(numbers_, fitted.begin());
  return std::bit_cast<FittedPlayer>(fitted).habits;
}

std::vector<Profile> learn_profiles(std::span<const PlayedMatch> matches, int people,
                                    const Poll& poll) {
  const TableModel model(network::shipped(NetworkKind::kRanges), 1);
  std::vector<std::vector<SeenRound>> seen(std::max(people, 0));
  for (const auto& [match, past, seated] : matches) {
    const auto is_person = [&](int person) { return person >= 0 && person < people; };
    if (std::ssize(seated) != match.players() || !std::ranges::all_of(seated, is_person)) {
      throw InputError("each seat of a match needs the number of a person");
    }
    Past before;
    for (const FinishedRound* round : past.rounds()) {
      const bool is_listed = network::HandTable::lists(round->position);
      for (Seat seat = 0; is_listed && seat < match.players(); ++seat) {
        if (round->position.dice(seat) == 0) continue;
        SeenRound moves(*round, seat, model, model.reading(before));
        if (!moves.empty()) seen[seated[seat]].push_back(std::move(moves));
      }
      before = before.then(match, *round);
    }
    if (poll) poll(0);
  }
  std::vector<Profile> profiles;
  profiles.reserve(seen.size());
  for (const auto& rounds : seen) profiles.push_back(learn_profile(rounds, poll));
  return profiles;
}

}  // namespace dudo
