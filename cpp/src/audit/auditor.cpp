#include "dudo/audit/auditor.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <string>
#include <utility>

#include "audit/expansions.hpp"
#include "audit/playout.hpp"
#include "audit/states.hpp"
#include "audit/tuning.hpp"
#include "dudo/support/error.hpp"
#include "support/stopwatch.hpp"

namespace dudo {

using auditing::Expansion;
using auditing::Querier;
using auditing::State;
using auditing::States;
using auditing::Uncertainty;

namespace {

/// Bounds that are closer than this share of the payoffs, before their margins, have met.
constexpr double kMet = 1e-10;

Match checked(const Match& match, const Rules& rules, int players, Seat opener) {
  if (match.players() != players) {
    throw InputError("the round has " + std::to_string(players) + " players, but its match has " +
                     std::to_string(match.players()));
  }
  if (match.rules() != rules) throw InputError("the round and its match differ in rules");
  if (opener < 0 || opener >= players) {
    throw InputError("the opener must be one of the seats, not " + std::to_string(opener));
  }
  return match;
}

/// The call with its seats counted from the opener.
Call from_opener(Call call, Seat opener, int players) {
  call.claimant = (call.claimant + players - opener) % players;
  call.caller = (call.caller + players - opener) % players;
  return call;
}

double openers_payoff(const Round& round, const Call& call) {
  const Outcome outcome = outcome_of(round.rules(), call, kBothSeats);
  if (call.calza) return round.calza_payoffs()[call.caller][outcome.caller_right ? 1 : 0];
  const std::vector<double>& by_loss = round.payoffs()[outcome.loser];
  return by_loss[std::min<std::size_t>(-outcome.change, by_loss.size()) - 1];
}

int threads_of(int wanted) { return wanted == 0 ? available_threads() : wanted; }

}  // namespace

class Auditor::Work {
 public:
  template <class... Game>
  explicit Work(const Bot& agent, Game&&... game)
      : states(std::forward<Game>(game)...), querier(agent) {
    states.update_bounds(1);
  }

  /// Takes up the best expansions of all the states, and says whether there were any.
  bool step(const Querier::Options& options, double most_queries);
  /// The mean of the first rounds' bounds.
  [[nodiscard]] Bounds mean() const;
  /// The widest of the gaps that the target is about.
  [[nodiscard]] double gap() const;

  States states;
  Querier querier;
  std::atomic<bool> stopping = false;

 private:
  [[nodiscard]] std::vector<Expansion> find_expansions(double lower_weight, int threads) const;
  [[nodiscard]] double lower_weight() const;

  double least_worth_ = 0;  // A step looks no further than this, as it would not get there.
  Uncertainty expanded_;    // Lately, and
  Uncertainty removed_;     // how far that moved the bounds.
};

std::vector<Expansion> Auditor::Work::find_expansions(double lower_weight, int threads) const {
  std::vector<std::vector<Expansion>> by_state(states.all().size());
  run_parallel(by_state.size(), threads, [&](std::uint64_t at, int /*thread*/) {
    const State& state = *states.all()[at];
    const auto weights = root_weights(state.search, Uncertainty{1, lower_weight} * state.weight);
    by_state[at] = expansions(state.search, state.search.root(), weights, least_worth_);
  });
  std::vector<Expansion> found;
  for (const auto& some : by_state) found.insert(found.end(), some.begin(), some.end());
  return found;
}

/// How much more of its uncertainty the lower bound has lately turned into progress than the upper.
double Auditor::Work::lower_weight() const {
  const double lower = removed_.of_lower * expanded_.of_upper;
  const double upper = removed_.of_upper * expanded_.of_lower;
  return lower >= auditing::kMostLowerWeight * upper
             ? auditing::kMostLowerWeight
             : std::max(auditing::kLeastLowerWeight, lower / upper);
}

bool Auditor::Work::step(const Querier::Options& options, double most_queries) {
  states.weigh(options.threads);
  const double weight = lower_weight();
  std::vector<Expansion> found = find_expansions(weight, options.threads);
  if (found.empty() && std::exchange(least_worth_, 0) > 0)
    found = find_expansions(weight, options.threads);
  if (found.empty()) return false;
  const double grown = auditing::kGrowth * static_cast<double>(querier.queries());
  const double budget = std::min(most_queries, std::max(auditing::kLeastStep, grown));
  least_worth_ = (keep_best(found, budget) ? found.back().worth() : least_worth_) / 2;

  const Bounds before = mean();
  expand(found, querier, options);
  states.update_bounds(options.threads);
  expanded_ = expanded_ * auditing::kMemory;
  removed_ = removed_ * auditing::kMemory;
  for (const Expansion& expansion : found)
    expanded_ += {expansion.uncertainty.of_upper, expansion.uncertainty.of_lower / weight};
  removed_ += {before.upper - mean().upper, mean().lower - before.lower};
  return true;
}

Bounds Auditor::Work::mean() const {
  Bounds sum{};
  for (const State* first : states.firsts()) {
    sum = {sum.lower + first->bounds.lower, sum.upper + first->bounds.upper};
  }
  const auto seats = static_cast<double>(states.firsts().size());
  return {sum.lower / seats, sum.upper / seats};
}

double Auditor::Work::gap() const {
  double widest = mean().upper - mean().lower;
  for (const auto [lower, upper] : states.own_values()) widest = std::max(widest, upper - lower);
  return widest;
}

Auditor::Auditor(const Match& match, const Bot& agent)
    : work_(std::make_unique<Work>(agent, match)) {}

Auditor::Auditor(const Round& round, const Bot& agent, const Match& match, Seat opener)
    : work_(std::make_unique<Work>(
          agent, checked(match, round.rules(), 2, opener),
          std::array{round.dice(Player::kOpener), round.dice(Player::kResponder)}, opener,
          [round, opener](Seat seat, const Call& call) {
            return (seat == opener ? 1 : -1) * openers_payoff(round, from_opener(call, opener, 2));
          })) {}

Auditor::Auditor(const MultiwayRound& round, const Bot& agent, const Match& match, Seat opener)
    : work_(std::make_unique<Work>(
          agent, checked(match, round.rules(), round.players(), opener), round.dice(), opener,
          // Its payoffs are the same from whichever seat they are counted.
          [round](Seat seat, const Call& call) { return round.payoff(seat, call); })) {}

Auditor::Auditor(Auditor&&) noexcept = default;
Auditor& Auditor::operator=(Auditor&&) noexcept = default;
Auditor::~Auditor() = default;

StoppedBy Auditor::run(const Limits& limits, const Poll& poll) {
  limits.validate();
  States& states = work_->states;
  Querier& querier = work_->querier;
  const Stopwatch watch;
  const auto queries_left = [&] { return limits.work - static_cast<double>(querier.queries()); };
  const auto limit_met = [&]() -> std::optional<StoppedBy> {
    if (work_->stopping) return StoppedBy::kInterrupt;
    if (watch.seconds() >= limits.time_limit) return StoppedBy::kTime;
    if (querier.bytes() >= limits.memory_limit) return StoppedBy::kMemory;
    if (queries_left() <= 0) return StoppedBy::kIterations;
    return std::nullopt;
  };
  const Querier::Options options{.threads = threads_of(limits.threads),
                                 .may_go_on = [&] { return !limit_met(); },
                                 .poll =
                                     [&](std::uint64_t /*batches*/) {
                                       if (poll) poll(querier.queries());
                                     }};

  std::vector<auditing::Turn*> roots;
  for (State* state : states.all()) {
    state->search.set_optimism(auditing::kOptimism);
    roots.push_back(&state->search.root());
  }
  querier.probe(roots, options);
  for (double next_sweep = 0;;) {
    states.update_bounds(options.threads);
    options.poll(0);
    if (bounds().exact || work_->gap() + (2 * states.margin()) < limits.target) break;
    if (const auto limit = limit_met()) return *limit;
    const bool grew = work_->step(options, queries_left());
    // There are only so many sweeps, so they keep pace with the queries while there are any to ask.
    const auto queries = static_cast<double>(querier.queries());
    if (grew && queries < next_sweep) continue;
    next_sweep = queries * (1 + (auditing::kGrowth / 2));
    if (!states.sweep() && !grew) break;
  }
  return StoppedBy::kTarget;
}

double Auditor::sample(Random& random, int threads, const Poll& poll) {
  States& states = work_->states;
  const Querier::Options options{
      .threads = threads_of(threads), .may_go_on = [] { return true; }, .poll = {}};
  double sum = 0;
  for (State* state : states.firsts()) {
    double counted = 0;  // What the rounds so far took this one to be worth.
    for (int round = 0; state != nullptr && round < kMaxRounds; ++round) {
      if (poll) poll(work_->querier.queries());
      sum += state->search.bounds().lower - counted;
      const auto [found, call] = play_out(state->search, random, work_->querier, options);
      sum += found;
      counted = state->search.payoff_bounds().payoff(auditing::kLower, call);
      state->search.refresh();
      state = state->next[call].state;
    }
  }
  return sum / static_cast<double>(states.firsts().size());
}

void Auditor::stop() { work_->stopping = true; }

std::uint64_t Auditor::bytes() const { return work_->querier.bytes(); }

AuditBounds Auditor::bounds() const {
  const States& states = work_->states;
  const auto outward = [&](Bounds bounds) {
    return Bounds{.lower = std::max(-states.scale(), bounds.lower - states.margin()),
                  .upper = std::min(states.scale(), bounds.upper + states.margin())};
  };
  // The agent's own payoffs add up to 0, so the mean gain is the mean of the responses.
  AuditBounds found{.responses = {},
                    .gains = {},
                    .exploitability = outward(work_->mean()),
                    .exact = work_->gap() <= kMet * states.scale(),
                    .queries = work_->querier.queries()};
  for (const State* first : states.firsts()) found.responses.push_back(outward(first->bounds));
  double least_gain = 0;
  for (std::size_t seat = 0; seat < states.own_values().size(); ++seat) {
    const Bounds own = outward(states.own_values()[seat]);
    found.gains.push_back({.lower = std::max(0.0, found.responses[seat].lower - own.upper),
                           .upper = found.responses[seat].upper - own.lower});
    least_gain += found.gains.back().lower / static_cast<double>(found.responses.size());
  }
  found.exploitability.lower = std::max(found.exploitability.lower, least_gain);
  return found;
}

Exploiter Auditor::exploiter() const {
  Exploiter exploiter(work_->states.whole_match());
  for (const State* state : work_->states.all()) state->search.write(exploiter);
  return exploiter;
}

}  // namespace dudo
