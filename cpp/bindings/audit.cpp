#include "bindings.hpp"
#include "dudo/audit/auditor.hpp"
#include "dudo/audit/match_response.hpp"
#include "limits.hpp"

namespace dudo::bindings {
namespace {

auto audit_fields(const Auditor& auditor) {
  const auto pairs = [](const std::vector<Bounds>& all) {
    std::vector<std::pair<double, double>> listed;
    listed.reserve(all.size());
    for (const auto [lower, upper] : all) listed.emplace_back(lower, upper);
    return listed;
  };
  const auto [responses, gains, exploitability, exact, queries] = auditor.bounds();
  return std::tuple(exploitability.lower, exploitability.upper, exact, pairs(responses),
                    pairs(gains), queries);
}

using ListedMoves = std::vector<std::pair<Exploiter::Key, std::vector<Exploiter::Move>>>;

void bind_exploiter(py::module_& module) {
  py::class_<Exploiter, Bot, std::shared_ptr<Exploiter>>(module, "Exploiter")
      .def(py::init([](bool by_seat, const ListedMoves& moves) {
        return Exploiter(by_seat, {moves.begin(), moves.end()});
      }))
      .def("parts",
           [](const Exploiter& self) {
             return std::pair(self.by_seat(),
                              ListedMoves(self.moves().begin(), self.moves().end()));
           })
      .def("set", [](Exploiter& self, const Match& match, Player player, const Strategy& strategy) {
        self.set(match, seat(player), strategy.tree(player));
      });
  module.def(
      "match_response",
      [](const MatchSolution& solution, int threads) {
        auto [values, margin, exploiter] = best_response(solution, threads, python_poll());
        return std::tuple(values, margin, std::move(exploiter));
      },
      ReleaseGil());
}

}  // namespace

void bind_audit(py::module_& module) {
  bind_exploiter(module);
  py::class_<Auditor>(module, "Auditor")
      .def(py::init<const Match&, const Bot&>(), py::keep_alive<1, 3>())
      .def(py::init<const Round&, const Bot&, const Match&, Seat>(), py::keep_alive<1, 3>())
      .def(py::init<const MultiwayRound&, const Bot&, const Match&, Seat>(), py::keep_alive<1, 3>())
      .def(
          "run",
          [](Auditor& self, const LimitFields& limits, py::handle progress) {
            return to_string(self.run(limits_from(limits), python_poll(progress)));
          },
          ReleaseGil())
      .def(
          "sample",
          [](Auditor& self, std::uint64_t seed, std::uint64_t game, int threads) {
            Random random(seed, game);
            return self.sample(random, threads, python_poll());
          },
          ReleaseGil())
      .def("stop", &Auditor::stop)
      .def("bounds", audit_fields)
      .def("bytes", &Auditor::bytes)
      .def("exploiter", &Auditor::exploiter, ReleaseGil());
}

}  // namespace dudo::bindings
