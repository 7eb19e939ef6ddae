#include "dudo/coach/play_out.hpp"
#include "dudo/network/shipped.hpp"
#include "play.hpp"

namespace dudo::bindings {
namespace {

using Readings = std::vector<Reading>;

template <class Model>
Reading read_seat(const OwnedView& view, Seat seat, const Model& model, double doubt) {
  if constexpr (std::is_same_v<Model, Bot>) {
    return read_claims(view.match, view.position, seat, model, doubt, python_poll(), view.past);
  } else {
    return read_claims(view.match, view.position, seat, model, doubt, python_poll());
  }
}

std::vector<Array<double>> play_actions_out(const OwnedView& view, const Readings& readings,
                                            const Bot& bot, const MatchEquity& equity,
                                            const py::list& listed, int deals, std::uint64_t seed) {
  std::vector<std::optional<Action>> actions;
  for (const py::handle action : listed) {
    actions.push_back(action.is_none() ? std::nullopt : std::optional(action.cast<Action>()));
  }
  std::vector<std::vector<double>> values;
  {
    const py::gil_scoped_release unlocked;
    values = play_out(view.view(), readings, bot, equity, actions, deals, seed, python_poll());
  }
  std::vector<Array<double>> rows;
  rows.reserve(values.size());
  for (const auto& row : values) rows.push_back(to_array(row));
  return rows;
}

MatchEquity make_equity(const std::map<MatchState, double>& values) {
  MatchEquity equity = master_equity();
  for (const auto& [state, value] : values) equity.solved[state] = {.lower = value, .upper = value};
  return equity;
}

}  // namespace

void bind_coach(py::module_& module) {
  py::class_<Reading>(module, "Reading")
      .def("hand", [](const Reading& self, std::size_t at) { return self.hands.at(at).faces(); })
      .def("counts", [](const Reading& self, const OwnedView& view,
                        Face face) { return self.counts(view.position.rules(), face); })
      .def_property(
          "weights", [](const Reading& self) { return to_array(self.weights); },
          [](Reading& self, const Array<double>& weights) { self.weights = to_vector(weights); });
  py::class_<MatchEquity>(module, "Outlook")
      .def(py::init(&make_equity))
      .def("before", [](const MatchEquity& self,
                        const OwnedView& view) { return self.before(view.position, view.seat); })
      .def("payoffs", [](const MatchEquity& self, const OwnedView& view) {
        const Round round = self.round(view.position);
        return std::pair(round.payoffs(),
                         round.has_calza() ? std::optional(round.calza_payoffs()) : std::nullopt);
      });
  module.def("read_claims", read_seat<Bot>, ReleaseGil());
  module.def("read_claims", read_seat<Strategy>, ReleaseGil());
  module.def("chance_right", [](const OwnedView& view, const Readings& readings, Action action) {
    return chance_right(view.view(), readings, action);
  });
  module.def("play_out", play_actions_out);
}

}  // namespace dudo::bindings
