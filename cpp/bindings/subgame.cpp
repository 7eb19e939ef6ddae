#include "dudo/game/subgame.hpp"

#include "bindings.hpp"
#include "dudo/evaluate/action_values.hpp"
#include "dudo/evaluate/best_response.hpp"
#include "dudo/evaluate/expected_value.hpp"
#include "dudo/strategy/ranges.hpp"
#include "pins.hpp"

namespace dudo::bindings {

/// A subgame, and what can be measured of a strategy in it.
void bind_subgame(py::module_& module) {
  using Rungs = std::vector<Rung>;
  py::class_<Subgame>(module, "Subgame")
      .def(py::init<const Round&>())
      .def(py::init<const Round&, Rungs, Subgame::Ranges>())
      .def("weights",
           [](const Subgame& self, Player player) { return to_array(self.range(player)); })
      .def("check_reaches",
           [](const Subgame& self, const Rungs& history) { self.check_reaches(history); })
      .def("reach",
           [](const Subgame& self, const Strategy& strategy, Player player, int hand,
              const Rungs& history) { return reach(self, strategy, player, hand, history); })
      .def("reaches",
           [](const Subgame& self, const Strategy& strategy, Player player, const Rungs& history) {
             return to_array(reach(self, strategy, player, history));
           })
      .def("range",
           [](const Subgame& self, const Strategy& strategy, Player player, const Rungs& history) {
             return to_array(range(self, strategy, player, history));
           })
      .def("action_values",
           [](const Subgame& self, const Strategy& strategy, const Rungs& history) {
             std::vector<double> table;
             {
               const py::gil_scoped_release release;
               table = action_values(self, strategy, history, python_poll());
             }
             return to_array(table);
           })
      .def(
          "expected_value",
          [](const Subgame& self, const Strategy& opener, const Strategy& responder) {
            return expected_value(self, opener, responder, python_poll());
          },
          ReleaseGil())
      .def(
          "best_response_value",
          [](const Subgame& self, const Strategy& strategy, Player player) {
            return best_response_value(self, strategy, player, {}, python_poll());
          },
          ReleaseGil())
      .def(
          "best_response",
          [](const Subgame& self, const Strategy& strategy, Player player) {
            const BestResponse found = best_response(self, strategy, player, python_poll());
            return std::pair(found.value, found.strategy);
          },
          ReleaseGil())
      .def(
          "certify",
          [](const Subgame& self, const Strategy& strategy, Player owner, const PinFields& fields) {
            const std::vector<Pin> pins = pins_from(fields);
            check_obeys(self, strategy, owner, pins);
            return certify(self, owner, strategy.tree(owner), pins, python_poll());
          },
          ReleaseGil());
}

}  // namespace dudo::bindings
