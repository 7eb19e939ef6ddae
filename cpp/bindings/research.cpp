#include "bindings.hpp"
#include "dudo/cfr/baselines.hpp"
#include "dudo/cfr/restricted_response.hpp"
#include "dudo/play/as_strategy.hpp"
#include "dudo/play/compare.hpp"
#include "dudo/strategy/mixture.hpp"

namespace dudo::bindings {
namespace {

void bind_baselines(py::module_& module) {
  py::class_<BaselineSolver>(module, "BaselineSolver")
      .def(py::init([](const Round& round, int method, std::uint64_t seed, std::uint64_t memory) {
        return BaselineSolver(round, static_cast<Baseline>(method), seed, memory);
      }))
      .def(
          "run",
          [](BaselineSolver& self, std::uint64_t iterations, double seconds, py::handle progress) {
            self.run(iterations, seconds, python_poll(progress));
            return std::pair(self.iterations(), self.work());
          },
          ReleaseGil())
      .def("strategy", &BaselineSolver::strategy, ReleaseGil());
}

void bind_restricted_response(py::module_& module) {
  using Self = RestrictedResponse;
  py::class_<Self>(module, "RestrictedResponse")
      .def(py::init([](const BotInRound& seated, Player player, int threads) {
             return Self(seated.round(), player, policy_of(seated), threads);
           }),
           py::keep_alive<1, 2>())
      .def(
          "step",
          [](Self& self, double odds, bool settling, py::handle progress) {
            const double worst_case = self.step(odds, settling, python_poll(progress));
            return std::tuple(worst_case, self.iterations(), self.bytes());
          },
          ReleaseGil())
      .def("strategy", &Self::strategy, ReleaseGil())
      .def(
          "value",
          [](Self& self, const Strategy& strategy, double least_reach, py::handle progress) {
            return self.value(strategy, least_reach, python_poll(progress));
          },
          ReleaseGil());
  module.def("mixture", mixture, ReleaseGil());
}

std::array<std::int64_t, 4> run_pairs(const Match& match, const std::vector<const Bot*>& bots,
                                      std::uint64_t first_match, std::uint64_t matches,
                                      std::uint64_t seed, bool random_seating, int threads,
                                      py::handle progress) {
  const SimulationOptions options{.matches = matches,
                                  .seed = seed,
                                  .seating = random_seating ? Seating::kRandom : Seating::kFixed,
                                  .threads = threads,
                                  .first_match = first_match};
  const std::array rivals{bots.at(0), bots.at(1)};
  const auto [differences, squared, wins] =
      compare(match, rivals, std::span(bots).subspan(2), options, python_poll(progress));
  return {differences, squared, wins[0], wins[1]};
}

}  // namespace

void bind_research(py::module_& module) {
  bind_baselines(module);
  bind_restricted_response(module);
  module.def("compare", run_pairs, ReleaseGil());
  module.attr("COMPARISON_SCALE") = ComparisonTotals::kScale;
}

}  // namespace dudo::bindings
