#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"
#include "dudo/network/shipped.hpp"
#include "dudo/support/data.hpp"
#include "dudo/train/trainer.hpp"

namespace dudo::bindings {
namespace {

/// It runs with the GIL released, and the caller keeps `function` alive.
Differentiate python_gradient(py::handle function) {
  if (function.is_none()) return {};
  return [function](const TrainingBatch& batch) {
    const py::gil_scoped_acquire gil;
    const auto sparse = [](const TrainingBatch::SparseMatrix& matrix) {
      return py::make_tuple(to_array(matrix.rows), to_array(matrix.columns),
                            to_array(matrix.values));
    };
    return to_vector(function(to_array(batch.weights), batch.layers, sparse(batch.face_inputs),
                              sparse(batch.table_inputs), to_array(batch.decisions),
                              to_array(batch.pool_shares), to_array(batch.claimed),
                              to_array(batch.slopes))
                         .cast<Array<float>>());
  };
}

}  // namespace

void bind_train(py::module_& module) {
  using Bots = std::vector<std::shared_ptr<Bot>>;
  module.def("data_file", data_file);
  // A kind passes as the version of its features.
  module.def("shipped_training", [](int features) {
    const auto kind = static_cast<NetworkKind>(features);
    return std::tuple(shipped_network(kind), shipped_width(kind), shipped_updates(kind));
  });
  module.def("network_kind", [](const std::filesystem::path& file) {
    return static_cast<int>(network_kind(file));
  });
  module.def("suitable_kind", [](std::vector<Match> matches, const Bots& bots) {
    return static_cast<int>(
        suitable_kind({.matches = std::move(matches), .opponents = {bots.begin(), bots.end()}}));
  });
  py::class_<Trainer>(module, "Trainer")
      .def(py::init([](std::vector<Match> matches, const Bots& bots,
                       std::optional<std::filesystem::path> start, int width, std::uint64_t seed,
                       int features, double disguise) {
        return Trainer({.matches = std::move(matches),
                        .opponents = {bots.begin(), bots.end()},
                        .start = std::move(start),
                        .width = width,
                        .seed = seed,
                        .kind = static_cast<NetworkKind>(features),
                        .disguise = disguise});
      }))
      .def(
          "update",
          [](Trainer& trainer, double progress, int threads, py::handle gradient) {
            const TrainingTotals sums =
                trainer.update(progress, threads, python_gradient(gradient));
            return std::tuple(sums.decisions, sums.matches, sums.entropy, sums.critic_error,
                              sums.gain);
          },
          ReleaseGil())
      .def("updates", &Trainer::updates)
      .def("network", [](const Trainer& trainer) { return py::bytes(trainer.network()); })
      .def("checkpoint", [](const Trainer& trainer) { return py::bytes(trainer.checkpoint()); })
      .def("resume", &Trainer::resume);
}

}  // namespace dudo::bindings
