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
  const AuditResult result = audit(round, policy, {}, [&](const AuditResult& so_far) {
    for (const int at : {0, 1}) {
      CHECK(so_far.responses[at].lower <= exact[at]);
      CHECK(so_far.responses[at].upper >= exact[at]);
    }
  });
  CHECK(result.exact);
  for (const int at : {0, 1}) CHECK(result.responses[at].upper == Near{exact[at], 1e-9});
}

TEST_CASE("a policy whose rows are no mixes is refused") {
  const Policy silent = [](std::span<const Question>, std::span<double>) {};
  CHECK_THROWS_AS(audit(Round(Rules{}, {1, 1}), silent, {}), InputError);
}

}  // namespace dudo
