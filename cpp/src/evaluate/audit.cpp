#include "dudo/evaluate/audit.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "evaluate/audit_search.hpp"
#include "support/stopwatch.hpp"

namespace dudo {
namespace {

/// Five dice with twelve faces make 4,368 hands.
constexpr int kMostHands = 5000;

Round checked(Round round) {
  for (const Player player : kPlayers) {
    if (round.hands(player).size() <= kMostHands) continue;
    throw TooLargeError("an audit takes at most " + std::to_string(kMostHands) +
                        " hands for each player, as any five dice have, not " +
                        std::to_string(round.hands(player).size()) +
                        "; a simulation estimates how a bot fares at any size");
  }
  return round;
}

double gap(const AuditSearch& search) { return search.bounds().upper - search.bounds().lower; }

/// Each seat gets rows in proportion to its gap.
double need(const AuditSearch& search) {
  if (search.finished()) return -1;
  return std::max(gap(search), 0.0) / static_cast<double>(search.queries() + 1);
}

}  // namespace

struct Auditor::Searches {
  Round round;
  Policy policy;
  AuditSearch opener{round, Player::kOpener, policy};
  AuditSearch responder{round, Player::kResponder, policy};
};

Auditor::Auditor(const Round& round, Policy policy)
    : searches_(new Searches{.round = checked(round), .policy = std::move(policy)}) {}
Auditor::Auditor(Auditor&&) noexcept = default;
Auditor& Auditor::operator=(Auditor&&) noexcept = default;
Auditor::~Auditor() = default;

StoppedBy Auditor::run(const Limits& limits, const Poll& poll) {
  limits.validate();
  AuditSearch& opener = searches_->opener;
  AuditSearch& responder = searches_->responder;
  const Stopwatch watch;
  const auto limit_met = [&]() -> std::optional<StoppedBy> {
    if (watch.seconds() >= limits.time_limit) return StoppedBy::kTime;
    if (opener.bytes() + responder.bytes() >= limits.memory_limit) return StoppedBy::kMemory;
    return std::nullopt;
  };
  const double margins = 2 * rounding_margin(searches_->round);
  while (!result().exact && ((gap(opener) + gap(responder)) / 2) + margins >= limits.target) {
    if (const auto limit = limit_met()) return *limit;
    (need(opener) >= need(responder) ? opener : responder).grow([&] { return !limit_met(); });
    if (poll) poll(result().queries);
  }
  return StoppedBy::kTarget;
}

AuditResult Auditor::result() const {
  const double margin = rounding_margin(searches_->round);
  const auto outward = [&](const AuditSearch& search) {
    return Bounds{.lower = search.bounds().lower - margin, .upper = search.bounds().upper + margin};
  };
  const AuditSearch& opener = searches_->opener;
  const AuditSearch& responder = searches_->responder;
  return {.responses = {outward(opener), outward(responder)},
          .exact = opener.finished() && responder.finished(),
          .queries = opener.queries() + responder.queries()};
}

}  // namespace dudo
