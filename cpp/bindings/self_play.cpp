#include "dudo/self_play/self_play.hpp"

#include "bindings.hpp"

namespace dudo::bindings {

void bind_self_play(py::module_& module) {
  module.def(
      "self_play",
      [](const Strategy& opener, const Strategy& responder, std::uint64_t rounds,
         std::uint64_t seed, int threads, py::handle progress) {
        const SelfPlayResult result =
            self_play(opener, responder, {.rounds = rounds, .seed = seed, .threads = threads},
                      python_poll(progress));
        return std::tuple(result.mean, result.standard_error, result.wins, result.challenged);
      },
      ReleaseGil());
}

}  // namespace dudo::bindings
