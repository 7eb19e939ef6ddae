#include "dudo/cfr/baselines.hpp"
#include "dudo/cfr/restricted_response.hpp"
#include "dudo/evaluate/best_response.hpp"
#include "dudo/evaluate/expected_value.hpp"
#include "dudo/play/as_strategy.hpp"
#include "dudo/play/compare.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/strategy/mixture.hpp"
#include "testing.hpp"

namespace dudo {

TEST_CASE("each baseline closes in on the value, and refuses a large round") {
  const Round round(Rules::preset("dudo", 3), {1, 1});
  for (const Baseline method : {Baseline::kVanillaCfr, Baseline::kCfrPlus, Baseline::kDiscountedCfr,
                                Baseline::kExternalSampling}) {
    BaselineSolver solver(round, method);
    solver.run(method == Baseline::kExternalSampling ? 5000 : 100, 60);
    CHECK(certify(solver.strategy()).exploitability() < 0.1);
    CHECK_THROWS_AS(BaselineSolver(Round(Rules{}, {5, 5}), method), TooLargeError);
  }
}

TEST_CASE("a restricted response values itself as the written-out opponent does") {
  const Round round(Rules::preset("dudo", 4), {4, 3});
  const auto bot = make_bot("basic", {});
  const Strategy theirs = strategy_from_bot(round, *bot);
  for (const Player player : kPlayers) {
    RestrictedResponse response(round, player, policy_of(round, *bot));
    const Strategy first = response.strategy();
    while (response.iterations() < 60) response.step(1, response.iterations() > 40);
    const Strategy own = response.strategy();
    const double earned =
        player == Player::kOpener ? expected_value(own, theirs) : -expected_value(theirs, own);
    CHECK(response.value(own) == doctest::Approx(earned));
    CHECK(earned > response.value(first));
    CHECK(response.value(mixture(first, own, player, 0.5)) ==
          doctest::Approx((earned + response.value(first)) / 2));
    CHECK_THROWS_AS(response.step(-1, false), InputError);
  }
}

TEST_CASE("a comparison cancels a bot against itself, and needs a bot for each seat") {
  const Match match(Rules{}, {2, 2, 2});
  const auto belief = make_bot("belief", {});
  const auto random = make_bot("random", {});
  const std::array<const Bot*, 2> others{random.get(), belief.get()};
  const SimulationOptions options{.matches = 50, .threads = 2};
  CHECK(compare(match, {belief.get(), belief.get()}, others, options).squared_differences == 0);
  CHECK(compare(match, {belief.get(), random.get()}, others, options).differences > 0);
  CHECK_THROWS_AS(compare(match, others, std::span(others).first(1), options), InputError);
}

}  // namespace dudo
