#include "dudo/evaluate/audit.hpp"

#include <algorithm>
#include <chrono>
#include <string>

#include "dudo/support/error.hpp"
#include "evaluate/audit_search.hpp"

namespace dudo {
namespace {

/// Five dice with twelve faces make 4,368 hands.
constexpr int kMostHands = 5000;

}  // namespace

AuditResult audit(const Round& round, const Policy& policy, const AuditLimits& limits,
                  const std::function<void(const AuditResult&)>& report) {
  for (const Player player : kPlayers) {
    if (round.hands(player).size() <= kMostHands) continue;
    throw TooLargeError("an audit takes at most " + std::to_string(kMostHands) +
                        " hands for each player, as any five dice have, not " +
                        std::to_string(round.hands(player).size()) +
                        "; dudo.simulate estimates how a bot fares at any size");
  }
  const auto start = std::chrono::steady_clock::now();
  std::vector<AuditSearch> searches;
  const auto must_stop = [&] {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    const auto bytes = static_cast<double>(searches[0].bytes() + searches[1].bytes());
    return spent.count() >= limits.seconds || bytes >= limits.bytes;
  };
  searches.reserve(kPlayers.size());
  for (const Player player : kPlayers) searches.emplace_back(round, player, policy, must_stop);

  const double margin = rounding_margin(round);
  const auto result = [&] {
    AuditResult found{.responses = {}, .exact = true, .queries = 0};
    for (const Player player : kPlayers) {
      const AuditSearch& search = searches[seat(player)];
      found.responses[seat(player)] = {.lower = search.bounds().lower - margin,
                                       .upper = search.bounds().upper + margin};
      found.exact = found.exact && search.finished();
      found.queries += search.queries();
    }
    return found;
  };
  const auto gap = [&](int at) {
    return searches[at].bounds().upper - searches[at].bounds().lower;
  };
  const auto close_enough = [&] { return ((gap(0) + gap(1)) / 2) + (2 * margin) < limits.gap; };
  // Each seat gets rows in proportion to its gap.
  const auto need = [&](int at) {
    return searches[at].finished()
               ? -1
               : std::max(gap(at), 0.0) / static_cast<double>(searches[at].queries() + 1);
  };
  while (!result().exact && !close_enough() && !must_stop()) {
    searches[need(0) >= need(1) ? 0 : 1].grow();
    if (report) report(result());
  }
  return result();
}

}  // namespace dudo
