#include "dudo/match/files.hpp"

#include "bindings.hpp"
#include "dudo/strategy/packing.hpp"

namespace dudo::bindings {
namespace {

py::tuple pack_tree(const Tree& tree) {
  const PackedTree packed = pack(tree);
  return py::make_tuple(to_array(packed.children), to_array(packed.entries), packed.hand_bits,
                        to_array(packed.hand_step), packed.probability_bits,
                        to_array(packed.probability));
}

using Numbers = Array<std::uint32_t>;

Tree unpack_tree(Rung floor, bool uniform, const Array<Rung>& rung, const Numbers& children,
                 const Numbers& entries, int hand_bits, const Numbers& hand_step,
                 int probability_bits, const Numbers& probability) {
  return unpack({floor, uniform, to_vector(rung), to_vector(children), to_vector(entries),
                 hand_bits, to_vector(hand_step), probability_bits, to_vector(probability)});
}

py::bytes flat_bytes(const auto& solution) {
  const std::string bytes = [&] {
    const py::gil_scoped_release release;
    return to_flat(solution);
  }();
  return {bytes};
}

/// A round's solution comes as its strategy, its bounds or certificate, and whether it converged.
py::object read_flat(std::string bytes, const std::string& name) {
  const auto found = from_flat(std::move(bytes), name);
  if (const auto* match = std::get_if<MatchSolution>(&found)) return py::cast(*match);
  if (const auto* table = std::get_if<MultiwaySolution>(&found)) {
    const auto& [values, gains] = table->certificate;
    return py::make_tuple(table->strategy, values, gains, table->converged);
  }
  const auto& round = std::get<Solution>(found);
  return py::make_tuple(round.strategy, round.bounds.lower, round.bounds.upper, round.converged);
}

}  // namespace

void bind_files(py::module_& module) {
  add_data_folder(
      py::module_::import("dudo").attr("__file__").cast<std::filesystem::path>().parent_path() /
      "data");
  module.def("shipped_file", shipped_file);
  module.def("pack_tree", pack_tree);
  module.def("unpack_tree", unpack_tree);
  module.def("from_flat", read_flat);
  module.def("match_to_flat", [](const MatchSolution& solution) { return flat_bytes(solution); });
  module.def("multiway_to_flat", [](const MultiwayStrategy& strategy, std::vector<double> values,
                                    std::vector<double> gains, bool converged) {
    return flat_bytes(MultiwaySolution{strategy, {std::move(values), std::move(gains)}, converged});
  });
  module.def(
      "round_to_flat", [](const Strategy& strategy, double lower, double upper, bool converged) {
        return flat_bytes(
            Solution{.strategy = strategy, .bounds = {lower, upper}, .converged = converged});
      });
}

}  // namespace dudo::bindings
