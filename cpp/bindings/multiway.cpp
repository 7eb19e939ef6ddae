#include "bindings.hpp"
#include "dudo/audit/exploiter.hpp"
#include "dudo/multiway/solver.hpp"
#include "dudo/play/multiway_bot.hpp"
#include "limits.hpp"

namespace dudo::bindings {
namespace {

Seat seat_in(const MultiwayStrategy& strategy, Seat seat) {
  if (seat < 0 || seat >= strategy.round().players()) throw py::index_error("no such seat");
  return seat;
}

/// Indices of a seat's hands.
std::vector<int> rows_of(const Hands& hands, const std::vector<std::vector<Face>>& rolls) {
  std::vector<int> rows;
  rows.reserve(rolls.size());
  for (const auto& shown : rolls) rows.push_back(hands.index(shown));
  return rows;
}

/// By rung, with the challenge last.
std::vector<std::pair<Rung, double>> multiway_choices(const MultiwayStrategy& self,
                                                      const std::vector<Face>& roll,
                                                      const std::vector<Claim>& history) {
  const MultiwayRound& round = self.round();
  const auto rungs = round.ladder().rungs_of(history);
  std::vector<Choice> found;
  self.choices(round.hands(round.seat_after(rungs.size())).index(roll), rungs, found);
  std::vector<std::pair<Rung, double>> mix;
  mix.reserve(found.size());
  for (const auto [rung, chance] : found) mix.emplace_back(rung, chance);
  return mix;
}

Array<double> multiway_action_values(const MultiwayStrategy& self, const std::vector<Rung>& rungs) {
  return to_array(without_gil([&] { return action_values(self, rungs, python_poll()); }));
}

Array<double> multiway_reaches(const MultiwayStrategy& self, Seat seat,
                               const std::vector<std::vector<Face>>& rolls,
                               const std::vector<Claim>& history) {
  const auto rungs = self.round().ladder().rungs_of(history);
  std::vector<double> chances;
  for (const int hand : rows_of(self.round().hands(seat_in(self, seat)), rolls)) {
    chances.push_back(self.reach(seat, hand, rungs));
  }
  return to_array(chances);
}

auto values_and_gains(const Certificate& certificate) {
  return std::pair(certificate.values, certificate.gains);
}

void bind_multiway_strategy(py::module_& module) {
  using Self = MultiwayStrategy;
  py::class_<Self>(module, "MultiwayStrategy")
      .def(py::init<MultiwayRound, std::vector<Tree>>(), ReleaseGil())
      .def(
          "tree",
          [](const Self& self, Seat seat) -> const Tree& { return self.tree(seat_in(self, seat)); },
          py::return_value_policy::reference_internal)
      .def("game",
           [](const Self& self) {
             const auto dice = self.round().dice();
             return std::pair(self.round().rules(), std::vector(dice.begin(), dice.end()));
           })
      .def("choices", multiway_choices)
      .def("action_values", multiway_action_values)
      .def("reaches", multiway_reaches)
      .def(
          "values", [](const Self& self) { return expected_values(self, python_poll()); },
          ReleaseGil())
      .def(
          "best_response",
          [](const Self& self, Seat seat) {
            auto [value, strategy] = best_response(self, seat, python_poll());
            return std::pair(value, std::move(strategy));
          },
          ReleaseGil())
      .def(
          "certify",
          [](const Self& self, int threads) {
            return values_and_gains(certify(self, threads, python_poll()));
          },
          ReleaseGil())
      .def("rounding_margin", [](const Self& self) { return rounding_margin(self.round()); })
      .def("bot",
           [](const Self& self) -> std::shared_ptr<Bot> {
             return std::make_shared<MultiwayBot>(self);
           })
      .def("teach", [](const Self& self, Exploiter& exploiter, const Match& match, Seat seat) {
        exploiter.set(match, seat, self.tree(seat_in(self, seat)));
      });
}

}  // namespace

void bind_multiway(py::module_& module) {
  bind_multiway_strategy(module);
  using Self = MultiwaySolver;
  py::class_<Self>(module, "MultiwaySolver")
      .def(py::init<const MultiwayRound&, std::optional<int>>())
      .def(
          "run",
          [](Self& self, const LimitFields& limits, double pause_after, py::handle progress) {
            self.run(limits_from(limits), python_poll(progress), pause_after);
            return word_for(self.stopped_by());
          },
          ReleaseGil())
      .def("iterations", &Self::iterations)
      .def("certificate", [](const Self& self) { return values_and_gains(self.certificate()); })
      .def("strategy", &Self::strategy, py::return_value_policy::copy)
      .def("state", [](const Self& self) { return to_array(self.state()); })
      .def("restore",
           [](Self& self, const Array<std::uint32_t>& state) {
             self.restore({state.data(), static_cast<std::size_t>(state.size())});
           })
      .def_static("bytes_to_resume", Self::bytes_to_resume)
      .def("offer", &Self::offer, ReleaseGil());
}

}  // namespace dudo::bindings
