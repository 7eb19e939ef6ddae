#include "dudo/cfr/solver.hpp"

#include "bindings.hpp"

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

}  // namespace

void bind_cfr(py::module_& module) {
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
}

}  // namespace dudo::bindings
