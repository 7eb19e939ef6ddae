#include "dudo/self_play/self_play.hpp"

#include "bindings.hpp"

namespace dudo::bindings {
namespace {

template <class... Strategies>
struct SelfPlayOf {
  static auto fields(const Strategies&... strategies, std::uint64_t rounds, std::uint64_t seed,
                     int threads, py::handle progress) {
    const SelfPlayResult result = self_play(
        strategies..., {.rounds = rounds, .seed = seed, .threads = threads}, python_poll(progress));
    return std::tuple(result.means, result.standard_errors, result.wins, result.challenged);
  }
};

}  // namespace

void bind_self_play(py::module_& module) {
  module.def("self_play", SelfPlayOf<Strategy, Strategy>::fields, ReleaseGil());
  module.def("multiway_self_play", SelfPlayOf<MultiwayStrategy>::fields, ReleaseGil());
}

}  // namespace dudo::bindings
