// Solves a round, loads the solved match, and plays a bot of its own against two built-in ones.

#include <array>
#include <dudo/dudo.hpp>
#include <iostream>
#include <string>

namespace {

/// Challenges a claim that is probably false, and otherwise makes the likeliest raise.
class Cautious final : public dudo::Bot {
 public:
  [[nodiscard]] std::string name() const override { return "cautious"; }

  void probabilities(const dudo::View& view, dudo::ActionMix& mix) const override {
    const dudo::Position& position = view.position();
    dudo::Action best = dudo::Action::challenge();
    if (!position.may_challenge() || view.claim_probability(position.last_claim()) >= 0.4) {
      double best_chance = -1;
      for (const dudo::Action action : position.legal_actions()) {
        if (action.is_claim() && view.claim_probability(action.claim()) > best_chance) {
          best = action;
          best_chance = view.claim_probability(action.claim());
        }
      }
    }
    mix.push_back({.action = best, .probability = 1});
  }
};

}  // namespace

int main() {
  const dudo::Rules rules = dudo::Rules::preset("dudo");

  const dudo::Round endgame(rules, {1, 1});
  const dudo::Solution solution = dudo::solve(endgame, {.target = 1e-4});
  std::cout << "With one die each, the value lies from " << solution.bounds.lower << " to "
            << solution.bounds.upper << ".\n";

  const Cautious cautious;
  const dudo::Bounds bounds = dudo::certify(dudo::strategy_from_bot(endgame, cautious));
  std::cout << "There the cautious bot's exploitability is " << bounds.exploitability() << ".\n";

  const dudo::MatchSolution shipped = dudo::presolved(rules);
  std::cout << "With five dice each, the match's value lies from " << shipped.bounds().lower
            << " to " << shipped.bounds().upper << ".\n";

  for (const char* name : {"basic", "equilibrium"}) {
    const auto rival = dudo::make_bot(name);
    const std::array<const dudo::Bot*, 2> bots{&cautious, rival.get()};
    const dudo::SimulationTotals totals =
        dudo::simulate(shipped.match(), bots, {.matches = 2000, .seed = 1});
    std::cout << "The cautious bot wins " << totals.bots[0].wins() << " of 2000 against " << name
              << ".\n";
  }

  return solution.converged ? 0 : 1;
}
