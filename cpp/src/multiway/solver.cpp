#include "dudo/multiway/solver.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "dudo/cfr/solver.hpp"
#include "dudo/support/error.hpp"
#include "multiway/floor.hpp"
#include "multiway/run.hpp"
#include "multiway/tuning.hpp"
#include "support/stopwatch.hpp"

namespace dudo {
namespace {

static_assert(kMaxCfrDice < kernels::kCounts && kMaxCfrHands <= kernels::kMostHands);

constexpr double kPollSeconds = 0.05;
constexpr double kNever = std::numeric_limits<double>::infinity();

multiway::Run first_run(const MultiwayRound& round, std::optional<int> floor) {
  for (Seat seat = 0; seat < round.players(); ++seat) {
    const Hands& hands = round.hands(seat);
    if (hands.dice() <= kMaxCfrDice && hands.size() <= kMaxCfrHands) continue;
    throw TooLargeError("this round is too large: a player has " + std::to_string(hands.dice()) +
                        " dice and " + std::to_string(hands.size()) +
                        " hands, and the CFR solver takes at most " + std::to_string(kMaxCfrDice) +
                        " dice and " + std::to_string(kMaxCfrHands) +
                        " hands a player; bots play any size");
  }
  if (!floor) return {round, multiway::first_floor(round)};
  if (!multiway::is_opening(round, *floor)) {
    throw InputError("the floor must be a claim that may open the round");
  }
  return {round, multiway::effective_floor(round, *floor)};
}

}  // namespace

/// When to certify, and when to stop. All that a solve knows of the clock is here.
class MultiwaySolver::State {
 public:
  State(const MultiwayRound& round, std::optional<int> floor)
      : run(first_run(round, floor)),
        strategy(run.average(1, 1, {})),
        certificate(certify(strategy)),
        may_lower_floor_(!floor) {}

  std::optional<StoppedBy> work(const Limits& limits, const Poll& poll, double pause_after) {
    const Stopwatch watch;
    double polled_at = 0;
    const Poll now_and_then = [&](std::uint64_t /*done*/) {
      if (!poll || watch.seconds() < polled_at + kPollSeconds) return;
      poll(run.iterations());
      polled_at = watch.seconds();
    };
    const auto limit_met = [&]() -> std::optional<StoppedBy> {
      if (certificate.exploitability() <= limits.target) return StoppedBy::kTarget;
      if (run.iterations() >= limits.iterations || work_ >= limits.work)
        return StoppedBy::kIterations;
      if (watch.seconds() + closing_seconds() >= limits.time_limit) return StoppedBy::kTime;
      return std::nullopt;
    };
    multiway::Traversals traversals(limits.threads, now_and_then);

    std::optional<StoppedBy> reason = limit_met();
    while (!reason) {
      for (int left = run.begin_epoch(traversals); left > 0 && !reason; --left) {
        run.iterate(traversals);
        work_ += run.entries();
        now_and_then(0);
        reason = limit_met();
      }
      const Stopwatch estimating;
      multiway::Estimate estimate = run.estimate(traversals);
      estimate_seconds_ = estimating.seconds();
      if (!reason &&
          run.bytes_with(estimate.candidates.size()) > static_cast<double>(limits.memory_limit)) {
        reason = StoppedBy::kMemory;
      }
      if (reason || certificate_is_due(estimate.exploitability, limits.target)) {
        certify_average(estimate.exploitability, traversals.threads(), now_and_then);
      }
      if (reason == StoppedBy::kMemory) estimate.candidates.clear();
      run.reshape(std::move(estimate.candidates));
      if (may_lower_floor_ && run.review_floor(estimate.pass_share, estimate.exploitability)) {
        least_estimate_ = kNever;  // The estimates so far missed what the floor cost.
      }
      if (!reason) reason = limit_met();
      if (watch.seconds() >= pause_after) break;
    }
    const bool met_anyway =
        reason != StoppedBy::kTime && certificate.exploitability() <= limits.target;
    return met_anyway ? StoppedBy::kTarget : reason;
  }

  void offer(MultiwayStrategy candidate, int threads, const Poll& poll) {
    Certificate proved = certify(candidate, threads, poll);
    if (proved.exploitability() >= certificate.exploitability()) return;
    strategy = std::move(candidate);
    certificate = std::move(proved);
  }

  multiway::Run run;
  MultiwayStrategy strategy;
  Certificate certificate;
  std::optional<StoppedBy> stopped_by;

 private:
  [[nodiscard]] bool certificate_is_due(double estimate, double target) const {
    const double improvement = estimate <= target ? 1 : multiway::kTuning.certifying.improvement;
    return estimate < improvement * least_estimate_ ||
           static_cast<double>(run.iterations()) >=
               multiway::kTuning.certifying.wait * certified_at_;
  }

  void certify_average(double estimate, int threads, const Poll& poll) {
    const Stopwatch certifying;
    offer(run.average(estimate, threads, poll), threads, poll);
    least_estimate_ = std::min(least_estimate_, estimate);
    certified_at_ = static_cast<double>(run.iterations());
    certificate_seconds_ = certifying.seconds();
  }

  /// What the last epoch's end will take, with room for the tree to have grown.
  [[nodiscard]] double closing_seconds() const {
    return 2 * (estimate_seconds_ + certificate_seconds_);
  }

  bool may_lower_floor_;
  double work_ = 0;
  double least_estimate_ = kNever;  // Of those that were certified.
  double certified_at_ = 0;
  double estimate_seconds_ = 0;
  double certificate_seconds_ = 0;
};

MultiwaySolver::MultiwaySolver(const MultiwayRound& round, std::optional<int> floor)
    : state_(std::make_unique<State>(round, floor)) {}
MultiwaySolver::MultiwaySolver(MultiwaySolver&&) noexcept = default;
MultiwaySolver& MultiwaySolver::operator=(MultiwaySolver&&) noexcept = default;
MultiwaySolver::~MultiwaySolver() = default;

bool MultiwaySolver::run(const Limits& limits, const Poll& poll, double pause_after) {
  limits.validate();
  Limits counted = limits;
  if (counted.threads == 0) counted.threads = available_threads();
  state_->stopped_by = StoppedBy::kInterrupt;  // If it throws.
  state_->stopped_by = state_->work(counted, poll, pause_after);
  return state_->stopped_by.has_value();
}

std::optional<StoppedBy> MultiwaySolver::stopped_by() const { return state_->stopped_by; }
std::uint64_t MultiwaySolver::iterations() const { return state_->run.iterations(); }
const Certificate& MultiwaySolver::certificate() const { return state_->certificate; }
const MultiwayStrategy& MultiwaySolver::strategy() const { return state_->strategy; }
std::vector<std::uint32_t> MultiwaySolver::state() const { return state_->run.save(); }

void MultiwaySolver::restore(std::span<const std::uint32_t> state) {
  state_->run = multiway::Run::restored(strategy().round(), state);
}

std::uint64_t MultiwaySolver::bytes_to_resume(std::uint64_t words) {
  return static_cast<std::uint64_t>(multiway::kTuning.bytes_per_tree_byte *
                                    multiway::Run::restored_bytes(words));
}

void MultiwaySolver::offer(const MultiwayStrategy& strategy) {
  if (strategy.round() != state_->strategy.round()) {
    throw InputError("the strategy is for other dice or other rules");
  }
  state_->offer(strategy, 1, {});
}

MultiwaySolution solve(const MultiwayRound& round, const Limits& limits, const Poll& poll) {
  MultiwaySolver solver(round);
  solver.run(limits, poll);
  return {.strategy = solver.strategy(),
          .certificate = solver.certificate(),
          .converged = solver.certificate().exploitability() <= limits.target};
}

}  // namespace dudo
