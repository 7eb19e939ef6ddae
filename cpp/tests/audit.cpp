#include "dudo/evaluate/audit.hpp"

#include "dudo/play/as_strategy.hpp"
#include "dudo/play/registry.hpp"
#include "testing.hpp"

namespace dudo {

TEST_CASE("an audit's bounds enclose the exact best responses, and meet them in the end") {
  const Round round(Rules::preset("perudo", 4), {2, 1});
  const auto bot = make_bot("bluffing");
  const Policy policy = policy_of(round, *bot);
  const Strategy strategy = tabulate(round, policy);
  const std::array exact{best_response_value(strategy, Player::kOpener),
                         best_response_value(strategy, Player::kResponder)};
  CHECK(best_response_value(strategy_from_bot(round, *bot), Player::kOpener) == Near{exact[0]});
  Auditor auditor(round, policy);
  const StoppedBy reason = auditor.run({.target = 0}, [&](std::uint64_t /*queries*/) {
    const AuditResult so_far = auditor.result();
    for (const int at : {0, 1}) {
      CHECK(so_far.responses[at].lower <= exact[at]);
      CHECK(so_far.responses[at].upper >= exact[at]);
    }
  });
  CHECK(reason == StoppedBy::kTarget);
  const AuditResult result = auditor.result();
  CHECK(result.exact);
  for (const int at : {0, 1}) CHECK(result.responses[at].upper == Near{exact[at], 1e-9});
}

TEST_CASE("a policy whose rows are no mixes is refused") {
  const Policy silent = [](std::span<const Question>, std::span<double>) {};
  CHECK_THROWS_AS(Auditor(Round(Rules{}, {1, 1}), silent).run({}), InputError);
}

}  // namespace dudo
