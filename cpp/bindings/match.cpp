#include "bindings.hpp"
#include "dudo/match/solver.hpp"
#include "dudo/play/equilibrium.hpp"
#include "dudo/play/registry.hpp"
#include "dudo/strategy/blunders.hpp"
#include "limits.hpp"

namespace dudo::bindings {
namespace {

/// A state's dice, its bounds and its effort.
using StateFields = std::tuple<MatchState, double, double, double, double>;

MatchSolution make_match_solution(const Match& match, const std::vector<StateFields>& states,
                                  py::function source, bool converged) {
  // The last copy may go on a thread that does not hold the GIL.
  const std::shared_ptr<py::function> held(new py::function(std::move(source)), [](auto* function) {
    const py::gil_scoped_acquire gil;
    delete function;
  });
  const auto ask = [held](MatchState state) {
    const py::gil_scoped_acquire gil;
    return (*held)(py::make_tuple(state[0], state[1])).cast<Strategy>();
  };
  MatchSolution::Parts parts{
      .match = match, .states = {}, .efforts = {}, .source = ask, .converged = converged};
  for (const auto& [state, lower, upper, seconds, exploitability] : states) {
    parts.states[state] = {.lower = lower, .upper = upper};
    parts.efforts[state] = {.seconds = seconds, .exploitability = exploitability};
  }
  return MatchSolution(std::move(parts));
}

std::vector<StateFields> state_fields(const MatchSolution& self) {
  std::vector<StateFields> fields;
  for (const MatchState state : match_states(self.match())) {
    const auto [lower, upper] = self.states().at(state);
    const auto [seconds, exploitability] = self.efforts().at(state);
    fields.emplace_back(state, lower, upper, seconds, exploitability);
  }
  return fields;
}

auto round_fields(const Round& round) {
  return std::tuple(
      round.rules(), std::pair(round.dice(Player::kOpener), round.dice(Player::kResponder)),
      round.payoffs(), round.has_calza() ? std::optional(round.calza_payoffs()) : std::nullopt);
}

/// With `states`, `master` plays all the others.
std::shared_ptr<Bot> bot_of(const MatchSolution& solution,
                            const std::optional<std::vector<MatchState>>& states) {
  if (!states) return std::make_shared<EquilibriumBot>(solution);
  const auto source = [solution, listed = *states](MatchState state) -> std::optional<Strategy> {
    if (std::ranges::find(listed, state) == listed.end()) return std::nullopt;
    return solution.round(state).strategy;
  };
  return std::make_shared<EquilibriumBot>(source, make_bot("master"));
}

void bind_match_solution(py::module_& module) {
  py::class_<MatchSolution>(module, "MatchSolution")
      .def(py::init(&make_match_solution))
      .def_property_readonly("rules",
                             [](const MatchSolution& self) { return self.match().rules(); })
      .def_property_readonly("converged", &MatchSolution::converged)
      .def_property_readonly("stopped_by",
                             [](const MatchSolution& self) { return word_for(self.stopped_by()); })
      .def("states", state_fields)
      .def(
          "strategy",
          [](const MatchSolution& self, MatchState at) { return self.round(at).strategy; },
          ReleaseGil())
      .def("for_rules", &MatchSolution::for_rules)
      .def("from_state", &MatchSolution::from_state)
      .def(
          "verify",
          [](const MatchSolution& self, int threads) {
            return self.verify(threads, python_poll());
          },
          ReleaseGil())
      .def("bot", bot_of, py::arg("states") = py::none());
  module.def("match_states", match_states);
  module.def("round_played", [](const Strategy& played) { return round_fields(played.round()); });
}

/// As bytes, which any executor can send.
using WorkFields = std::vector<py::bytes>;

WorkFields work_fields(const SavedWork& work) {
  WorkFields fields;
  for (const auto& words : work) {
    fields.emplace_back(reinterpret_cast<const char*>(words.data()), std::span(words).size_bytes());
  }
  return fields;
}

SavedWork work_from(const WorkFields& fields) {
  SavedWork work;
  for (const std::string_view bytes : fields) {
    auto& words = work.emplace_back(bytes.size() / sizeof(std::uint32_t));
    bytes.copy(reinterpret_cast<char*>(words.data()), std::span(words).size_bytes());
  }
  return work;
}

py::list next_tasks(MatchSolver& self, const py::object& progress) {
  const std::vector<StateTask> tasks = [&] {
    const py::gil_scoped_release release;
    return self.next_tasks(python_poll(progress));
  }();
  py::list fields;
  for (const auto& [round, limits, start, work] : tasks) {
    fields.append(py::make_tuple(round_fields(round), fields_of(limits), start, work_fields(work)));
  }
  return fields;
}

auto do_task(const Strategy& start, const WorkFields& work, const LimitFields& limits,
             const py::object& progress) {
  const StateTask task{start.round(), limits_from(limits), start, work_from(work)};
  const StateResult result = [&] {
    const py::gil_scoped_release release;
    return solve_state(task, python_poll(progress));
  }();
  return std::tuple(result.strategy, fields_of(result.progress), to_string(result.stopped_by),
                    work_fields(result.work));
}

void take_result(MatchSolver& self, const Strategy& strategy, const ProgressFields& progress,
                 const std::string& stopped_by, const WorkFields& work) {
  const StateResult result{strategy, progress_from(progress), reason_from(stopped_by),
                           work_from(work)};
  const py::gil_scoped_release release;
  self.take(result, python_poll());
}

}  // namespace

void bind_match(py::module_& module) {
  bind_match_solution(module);
  module.attr("WORK_PER_SECOND") = kWorkPerSecond;
  py::class_<MatchSolver>(module, "MatchSolver")
      .def(py::init<const Match&>(), ReleaseGil())
      .def(
          "offer",
          [](MatchSolver& self, const MatchSolution& known) { self.offer(known, python_poll()); },
          ReleaseGil())
      .def("begin", [](MatchSolver& self, const LimitFields& to) { self.begin(limits_from(to)); })
      .def("next_tasks", next_tasks)
      .def("take", take_result)
      .def_property_readonly("workers", &MatchSolver::workers)
      .def_property_readonly("passes", &MatchSolver::passes)
      .def("progress", [](const MatchSolver& self) { return fields_of(self.progress()); })
      .def("solution", &MatchSolver::solution);
  module.def("solve_state", do_task);
  module.def("without_blunders", without_blunders, ReleaseGil());
}

}  // namespace dudo::bindings
