#include "self_play/tally.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr std::uint64_t kMostTalliedRounds = std::uint64_t{1} << 62U;

SelfPlayResult summary_of(const AnyRound& round, const EndingTally& tally, std::uint64_t rounds) {
  const int players = round.players();
  const int counts = round.total_dice() + 1;
  SelfPlayResult result;
  result.wins.assign(players, rounds);
  result.challenged.resize(round.ladder().size());
  std::vector<std::pair<Call, double>> endings;
  for (int way = players * counts; way < std::ssize(tally); ++way) {
    const auto spot = static_cast<Spot>(way / counts / players);
    const Call call = round.call_at(((way / counts) - 1) % players, spot, way % counts);
    result.wins[outcome_of(round.rules(), call, seat_bit(players) - 1).loser] -= tally[way];
    result.challenged[round.spots().rung(spot)] += tally[way];
    endings.emplace_back(call, tally[way]);
  }
  const auto played = static_cast<double>(rounds);
  for (Seat seat = 0; seat < players; ++seat) {
    double mean = 0;
    for (const auto& [call, times] : endings) mean += round.payoff(seat, call) * times;
    mean /= played;
    double squares = 0;
    for (const auto& [call, times] : endings) {
      const double gap = round.payoff(seat, call) - mean;
      squares += gap * gap * times;
    }
    result.means.push_back(mean);
    result.standard_errors.push_back(rounds > 1 ? std::sqrt(squares / (played - 1) / played)
                                                : std::numeric_limits<double>::infinity());
  }
  result.mean = result.means[0];
  result.standard_error = result.standard_errors[0];
  return result;
}

}  // namespace

SelfPlayResult tally_rounds(const AnyRound& round, const SelfPlayOptions& options,
                            std::uint64_t task_rounds, const PlayRounds& play, const Poll& poll) {
  const std::uint64_t rounds = options.rounds;
  if (rounds < 1 || rounds > kMostTalliedRounds) {
    throw InputError("rounds must be from 1 to 2^62, not " + std::to_string(rounds));
  }
  const int ways = round.spots().size() * round.players() * (round.total_dice() + 1);
  EndingTally total(ways);
  std::mutex total_mutex;
  const auto work = [&](std::uint64_t task, int /*thread*/) {
    EndingTally tally(ways);
    play(task * task_rounds, std::min(rounds, (task + 1) * task_rounds), tally);
    const std::scoped_lock lock(total_mutex);
    std::ranges::transform(total, tally, total.begin(), std::plus{});
  };
  const auto report = [&](std::uint64_t tasks) {
    if (poll) poll(std::min(rounds, tasks * task_rounds));
  };
  run_parallel((rounds + task_rounds - 1) / task_rounds, options.threads, work, report);
  return summary_of(round, total, rounds);
}

}  // namespace dudo
