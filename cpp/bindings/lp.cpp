#include <cstring>

#include "bindings.hpp"
#include "dudo/lp/payoff_table.hpp"
#include "dudo/lp/public_tree.hpp"
#include "dudo/lp/restricted_game.hpp"
#include "dudo/lp/sequence_form.hpp"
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

/// An array that takes over the vector, as a copy might not fit beside it.
template <class T>
Array<T> moved_array(std::vector<T> values) {
  auto held = std::make_unique<std::vector<T>>(std::move(values));
  const py::capsule owner(held.get(),
                          [](void* kept) { delete static_cast<std::vector<T>*>(kept); });
  const std::vector<T>* kept = held.release();
  return Array<T>(std::ssize(*kept), kept->data(), owner);
}

py::tuple matrix_fields(SparseMatrix matrix) {
  return py::make_tuple(std::pair(matrix.rows, matrix.columns), moved_array(std::move(matrix.row)),
                        moved_array(std::move(matrix.column)),
                        moved_array(std::move(matrix.value)));
}

void bind_sequence_form(py::module_& module) {
  using Self = SequenceForm;
  py::class_<Self>(module, "SequenceForm")
      .def(py::init<AnyRound>())
      .def("num_sequences", &Self::num_sequences)
      .def("scale", &Self::scale)
      .def("payoff", [](const Self& self) { return matrix_fields(self.payoff()); })
      .def("constraints",
           [](const Self& self, Seat seat) { return matrix_fields(self.constraints(seat)); })
      .def("infoset_indices",
           [](const Self& self, Seat seat) { return moved_array(self.infoset_indices(seat)); })
      .def("sequences",
           [](const Self& self, Seat seat) { return moved_array(self.sequences(seat)); })
      .def("to_plan", [](const Self& self, Seat seat,
                         const Tree& tree) { return moved_array(self.to_plan(seat, tree)); })
      .def("from_plan", [](const Self& self, Seat seat, const Array<double>& plan,
                           const std::string& name) {
        return self.from_plan(seat, {plan.data(), static_cast<std::size_t>(plan.size())}, name);
      });
}

py::array showdown_table(const AnyRound& round, Seat seat) {
  std::vector<py::ssize_t> shape{round.players(), round.spots().size() - 1};
  for (Seat each = 0; each < round.players(); ++each) shape.push_back(round.hands(each).size());
  return to_array(PayoffTable(round, seat).payoffs()).reshape(shape);
}

}  // namespace

void bind_lp(py::module_& module) {
  bind_sequence_form(module);
  module.def("showdowns", showdown_table, py::arg("game"), py::arg("seat") = 0);
  module.def("public_tree", [](const AnyRound& round) {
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
