#include <cstring>

#include "bindings.hpp"
#include "dudo/lp/payoff_table.hpp"
#include "dudo/lp/public_tree.hpp"
#include "dudo/lp/restricted_game.hpp"
#include "pins.hpp"

namespace dudo::bindings {
namespace {

RestrictedGame make_restricted_game(const Round& round, const PinFields& pins) {
  return {round, pins_from(pins)};
}

/// One row for each record, whose fields are all 32-bit integers.
template <class Record>
Array<std::int32_t> to_rows(const std::vector<Record>& records) {
  Array<std::int32_t> rows({records.size(), sizeof(Record) / sizeof(std::int32_t)});
  if (!records.empty()) std::memcpy(rows.mutable_data(), records.data(), rows.nbytes());
  return rows;
}

}  // namespace

void bind_lp(py::module_& module) {
  module.def("showdowns", [](const Round& round) {
    return to_array(PayoffTable(round).payoffs())
        .reshape({2, round.spots().size() - 1, round.hands(Player::kOpener).size(),
                  round.hands(Player::kResponder).size()});
  });
  module.def("public_tree", [](const Round& round) {
    const PublicTree tree(round.spots());
    return py::make_tuple(to_array(tree.parent), to_array(tree.rung), to_array(tree.depth),
                          to_array(tree.first_child), to_array(tree.spot));
  });

  py::class_<RestrictedGame>(module, "RestrictedGame")
      .def(py::init(&make_restricted_game))
      .def("allow_all", &RestrictedGame::allow_all)
      .def("allow", &RestrictedGame::allow)
      .def("grow", [](RestrictedGame& self, Player player, const Array<double>& plan,
                      double tolerance) { self.grow(player, to_vector(plan), tolerance); })
      .def("grow_against",
           py::overload_cast<Player, const Strategy&, double>(&RestrictedGame::grow))
      .def("gains", [](const RestrictedGame& self, Player player,
                       const Strategy& opposing) { return to_array(self.gains(player, opposing)); })
      .def("sequences",
           [](const RestrictedGame& self, Player p) { return to_rows(self.sequences(p)); })
      .def("raises", [](const RestrictedGame& self) { return to_rows(self.raises()); })
      .def("shape",
           [](const RestrictedGame& self) { return std::pair(self.rows(), self.columns()); })
      .def("tree",
           [](const RestrictedGame& self, Player player, const Array<double>& probabilities) {
             auto [tree, behind] = self.tree(player, to_vector(probabilities));
             return py::make_tuple(std::move(tree), to_array(behind));
           });
}

}  // namespace dudo::bindings
