#include <cmath>

#include "dudo/audit/auditor.hpp"
#include "dudo/evaluate/best_response.hpp"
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
  Auditor auditor(round, *bot, Match(round.rules(), {2, 1}));
  const StoppedBy reason = auditor.run({.target = 0}, [&](std::uint64_t /*queries*/) {
    const AuditBounds so_far = auditor.bounds();
    for (const int at : {0, 1}) {
      CHECK(so_far.responses[at].lower <= exact[at]);
      CHECK(so_far.responses[at].upper >= exact[at]);
    }
  });
  CHECK(reason == StoppedBy::kTarget);
  CHECK(auditor.bounds().exact);
  for (const int at : {0, 1}) {
    CHECK(auditor.bounds().responses[at].upper == Near{exact[at], 1e-9});
    CHECK(auditor.bounds().responses[at].lower == Near{exact[at], 1e-9});
  }
}

TEST_CASE("where a search before each move finds the best response, samples have its mean") {
  const auto bot = make_bot("bluffing");
  Rules rules = Rules::preset("dudo", 3);
  const auto check_mean = [&](const auto& fresh) {
    Auditor whole = fresh();
    whole.run({.target = 0, .threads = 1});
    constexpr int kSamples = 150;
    double sum = 0;
    double squares = 0;
    for (int game = 0; game < kSamples; ++game) {
      Random random(1, game);
      const double sample = fresh().sample(random, 1);
      sum += sample;
      squares += sample * sample;
    }
    const double mean = sum / kSamples;
    const double error = std::sqrt(((squares / kSamples) - (mean * mean)) / kSamples);
    CHECK(error < 0.06);
    CHECK(mean == Near{whole.bounds().exploitability.lower, 3.5 * error});
  };
  check_mean([&] { return Auditor(Match(rules, {1, 1}), *bot); });
  rules.calza = true;
  const Match three(rules, {1, 1, 1});
  check_mean([&] { return Auditor(MultiwayRound(rules, three.dice()), *bot, three); });
}

TEST_CASE("an agent whose answers are no mixes is refused") {
  struct Silent final : Bot {
    [[nodiscard]] std::string name() const override { return "silent"; }
    void probabilities(const View& /*view*/, ActionMix& /*mix*/) const override {}
  };
  const Silent silent;
  CHECK_THROWS_AS(Auditor(Match(Rules{}, {1, 1}), silent).run({}), InputError);
}

}  // namespace dudo
