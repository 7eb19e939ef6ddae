#include "dudo/strategy/strategy.hpp"

#include "bindings.hpp"
#include "dudo/evaluate/best_response.hpp"
#include "pins.hpp"

namespace dudo::bindings {
namespace {

Tree make_tree(const Array<Rung>& rung, const Array<NodeId>& first_child,
               const Array<std::uint32_t>& first_entry, const Array<std::uint32_t>& hand,
               const Array<double>& probability, Rung floor, bool uniform) {
  return {.rung = to_vector(rung),
          .first_child = to_vector(first_child),
          .first_entry = to_vector(first_entry),
          .hand = to_vector(hand),
          .probability = to_vector(probability),
          .floor = floor,
          .off_tree = uniform ? OffTree::kUniform : OffTree::kChallenge};
}

Mix choices(const Strategy& self, const std::vector<Face>& hand,
            const std::vector<Claim>& history) {
  const auto rungs = self.round().ladder().rungs_of(history);
  std::vector<Choice> found;
  self.choices(self.round().hands(player_after(history.size())).index(hand), rungs, found);
  Mix mix;
  for (const Choice choice : found) mix.emplace_back(choice.rung, choice.probability);
  return mix;
}

/// The rung and the place in the tree of each entry that a hand has after a history.
std::vector<std::pair<Rung, std::uint32_t>> entries_on(const Strategy& self,
                                                       const std::vector<Face>& hand,
                                                       const std::vector<Claim>& history) {
  const Player player = player_after(history.size());
  const Tree& tree = self.tree(player);
  const NodeId node = tree.find(self.round().ladder().rungs_of(history));
  const std::uint32_t index = self.round().hands(player).index(hand);
  std::vector<std::pair<Rung, std::uint32_t>> found;
  if (node == kNoNode) return found;
  for (const NodeId child : tree.children(node)) {
    for (const auto entry : tree.entries(child)) {
      if (tree.hand[entry] == index) found.emplace_back(tree.rung[child], entry);
    }
  }
  return found;
}

}  // namespace

void bind_strategy(py::module_& module) {
  module.attr("CHALLENGE") = Choice::kChallenge;

  py::class_<Tree>(module, "Tree")
      .def(py::init(&make_tree), py::arg("rung"), py::arg("first_child"), py::arg("first_entry"),
           py::arg("hand"), py::arg("probability"), py::arg("floor") = 0,
           py::arg("uniform") = false)
      .def_property_readonly("rung", [](const Tree& t) { return to_array(t.rung); })
      .def_property_readonly("first_child", [](const Tree& t) { return to_array(t.first_child); })
      .def_property_readonly("first_entry", [](const Tree& t) { return to_array(t.first_entry); })
      .def_property_readonly("hand", [](const Tree& t) { return to_array(t.hand); })
      .def_property_readonly("probability", [](const Tree& t) { return to_array(t.probability); })
      .def_readonly("floor", &Tree::floor)
      .def_readonly("pass_of", &Tree::pass_of)
      .def_property_readonly("uniform",
                             [](const Tree& t) { return t.off_tree == OffTree::kUniform; })
      .def_property_readonly("nodes", &Tree::size)
      .def_property_readonly("entries", [](const Tree& t) { return t.hand.size(); });

  py::class_<Strategy>(module, "Strategy")
      .def(py::init<Round, Tree, Tree>(), ReleaseGil())
      .def_static("uniform", Strategy::uniform)
      .def("tree", &Strategy::tree, py::return_value_policy::reference_internal)
      .def("explicit_tree", [](const Strategy& self, Player p) { return *self.explicit_tree(p); })
      .def("for_round", &Strategy::for_round, ReleaseGil())
      .def("has_node",
           [](const Strategy& self, const std::vector<Claim>& history) {
             const auto rungs = self.round().ladder().rungs_of(history);
             return std::ranges::any_of(
                 kPlayers, [&](Player p) { return self.tree(p).find(rungs) != kNoNode; });
           })
      .def("choices", choices)
      .def("entries", entries_on);

  module.def(
      "best_response_value",
      [](const Strategy& strategy, Player player, const PinFields& pins) {
        return best_response_value(strategy, player, pins_from(pins), python_poll());
      },
      ReleaseGil());
  module.def("rounding_margin", [](const Round& round) { return rounding_margin(round); });
  module.def(
      "certify",
      [](const Strategy& strategy, Player owner, const PinFields& pins) {
        return certify(strategy.round(), owner, strategy.tree(owner), pins_from(pins),
                       python_poll());
      },
      ReleaseGil());
}

}  // namespace dudo::bindings
