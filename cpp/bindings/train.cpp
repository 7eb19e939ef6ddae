#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"
#include "dudo/support/data.hpp"
#include "dudo/train/trainer.hpp"

namespace dudo::bindings {

void bind_train(py::module_& module) {
  module.attr("SHIPPED_UPDATES") = kShippedUpdates;
  module.def("data_file", data_file);
  py::class_<Trainer>(module, "Trainer")
      .def(py::init([](std::vector<Match> matches, const std::vector<std::shared_ptr<Bot>>& bots,
                       std::optional<std::filesystem::path> start, int width, std::uint64_t seed) {
        return Trainer({.matches = matches.empty() ? training_matches() : std::move(matches),
                        .opponents = {bots.begin(), bots.end()},
                        .start = std::move(start),
                        .width = width,
                        .seed = seed});
      }))
      .def(
          "update",
          [](Trainer& trainer, double progress, int threads) {
            const TrainingTotals sums = trainer.update(progress, threads);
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
