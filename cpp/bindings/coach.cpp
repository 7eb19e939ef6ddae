#include "dudo/evaluate/action_values.hpp"
#include "dudo/play/roll_out.hpp"
#include "play.hpp"

namespace dudo::bindings {

void bind_coach(py::module_& module) {
  module.def(
      "action_values",
      [](const Strategy& strategy, const std::vector<Face>& hand,
         const std::vector<Claim>& history) {
        const Round& round = strategy.round();
        const int index = round.hands(player_after(history.size())).index(hand);
        std::vector<double> values;
        for (const auto found : action_values(strategy, index, round.ladder().rungs_of(history))) {
          values.push_back(found.value);
        }
        return values;
      },
      ReleaseGil());
  module.def("roll_out", [](const OwnedView& view, const Bot& bot, const py::list& listed,
                            int deals, std::uint64_t seed) {
    std::vector<Action> actions;
    for (const py::handle action : listed) actions.push_back(action.cast<Action>());
    const py::gil_scoped_release unlocked;
    std::vector<std::vector<std::pair<Endings::key_type, int>>> rows;
    for (const Endings& endings :
         roll_out(view.match, view.view(), bot, actions, deals, seed, python_poll())) {
      rows.emplace_back(endings.begin(), endings.end());
    }
    return rows;
  });
}

}  // namespace dudo::bindings
