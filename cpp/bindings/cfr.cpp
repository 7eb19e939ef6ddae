#include "dudo/cfr/solver.hpp"

#include "bindings.hpp"
#include "limits.hpp"
#include "pins.hpp"

namespace dudo::bindings {
namespace {

std::optional<std::string> run(CfrSolver& self, const LimitFields& limits, double pause_after,
                               const py::object& progress) {
  const py::gil_scoped_release release;
  self.run(limits_from(limits), python_poll(progress), pause_after);
  return word_for(self.stopped_by());
}

}  // namespace

void bind_cfr(py::module_& module) {
  py::class_<CfrSolver>(module, "CfrSolver")
      .def(py::init([](const Subgame& subgame, const PinFields& pins, std::optional<int> floor) {
        return CfrSolver(subgame, pins_from(pins), floor);
      }))
      .def("run", run)
      .def("progress", [](const CfrSolver& self) { return fields_of(self.progress()); })
      .def_static("bytes_to_resume", CfrSolver::bytes_to_resume)
      .def("strategy", &CfrSolver::strategy, ReleaseGil())
      .def("state", [](const CfrSolver& self, Player kept) { return to_array(self.state(kept)); })
      .def("restore",
           [](CfrSolver& self, Player kept, const Array<std::uint32_t>& state) {
             self.restore(kept, {state.data(), static_cast<std::size_t>(state.size())});
           })
      .def("offer", &CfrSolver::offer, ReleaseGil());
}

}  // namespace dudo::bindings
