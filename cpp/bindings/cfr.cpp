#include "dudo/cfr/solver.hpp"

#include "bindings.hpp"
#include "dudo/match/states.hpp"
#include "dudo/strategy/mend.hpp"

namespace dudo::bindings {
namespace {

bool run(CfrSolver& self, double target, double time_limit, std::uint64_t memory_limit, int threads,
         double pause_after, const py::object& progress) {
  const py::gil_scoped_release release;
  return self.run({.target = target,
                   .time_limit = time_limit,
                   .memory_limit = memory_limit,
                   .threads = threads},
                  python_poll(progress), pause_after);
}

py::list successor_rows(const Round& round) {
  py::list rows;
  for (const auto& row : successors(round)) {
    py::list outcomes;
    for (const Successor& next : row) {
      outcomes.append(py::make_tuple(py::make_tuple(next.dice[0], next.dice[1]), next.same_opener));
    }
    rows.append(outcomes);
  }
  return rows;
}

}  // namespace

void bind_cfr(py::module_& module) {
  module.def("check_cfr_limits", check_cfr_limits);
  py::class_<CfrSolver>(module, "CfrSolver")
      .def(py::init<const Round&, std::optional<int>>())
      .def("run", run)
      .def(
          "bounds",
          [](const CfrSolver& self) { return std::pair(self.bounds().lower, self.bounds().upper); })
      .def("strategy", &CfrSolver::strategy, ReleaseGil())
      .def("state", [](const CfrSolver& self, Player kept) { return to_array(self.state(kept)); })
      .def("restore",
           [](CfrSolver& self, Player kept, const Array<std::uint32_t>& state) {
             self.restore(kept, {state.data(), static_cast<std::size_t>(state.size())});
           })
      .def("offer", &CfrSolver::offer, ReleaseGil());

  module.def("successors", successor_rows);
  module.def(
      "raise_proved_claims",
      [](const Strategy& strategy, Player owner, std::size_t most, bool only_off_tree) {
        return strategy.with_tree(
            owner, raise_proved_claims(strategy.round(), owner, strategy.tree(owner), most,
                                       only_off_tree));
      },
      ReleaseGil());
}

}  // namespace dudo::bindings
