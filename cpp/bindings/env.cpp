#include "dudo/env/policy_bot.hpp"
#include "dudo/env/vector_env.hpp"
#include "dudo/play/simulate.hpp"
#include "dudo/support/error.hpp"
#include "play.hpp"

namespace dudo::bindings {
namespace {

template <class Game>
VectorEnv make_env(const Game& game, int num_envs, std::uint64_t seed,
                   const std::vector<std::shared_ptr<Bot>>& opponents, std::optional<Seat> seat,
                   int threads, bool one_round) {
  return {game,
          {.num_envs = num_envs,
           .seed = seed,
           .opponents = {opponents.begin(), opponents.end()},
           .seat = seat,
           .threads = threads,
           .one_round = one_round}};
}

template <class T>
std::span<T> entries(Array<T>& array) {
  return {array.mutable_data(), static_cast<std::size_t>(array.size())};
}

template <class T>
std::span<const T> entries(const Array<T>& array) {
  return {array.data(), static_cast<std::size_t>(array.size())};
}

/// `answer(seat, observation, action_mask)` returns a table of probabilities, shaped as the mask.
std::shared_ptr<Bot> policy_bot(std::string name, const Match& match, int num_actions,
                                py::function answer) {
  const auto ask = [function = shared_function(std::move(answer))](const PolicyBatch& batch) {
    const py::gil_scoped_acquire gil;
    const auto copied = [&]<class T>(std::span<const T> cells) {
      return Array<T>({batch.rows, cells.size() / batch.rows}, cells.data());
    };
    const Array<double> table =
        (*function)(batch.seat, copied(batch.observation), copied(batch.action_mask));
    if (entries(table).size() != batch.probabilities.size()) {
      throw InputError("the policy's answer has the wrong size");
    }
    std::ranges::copy(entries(table), batch.probabilities.begin());
  };
  return std::make_shared<PolicyBot>(std::move(name), match, num_actions, ask);
}

/// Runs `fill` without the GIL, on new arrays, so that no later step changes what it returns.
template <class Fill>
py::tuple new_step(const VectorEnv& env, Fill fill) {
  const int rows = env.num_envs();
  Array<std::uint8_t> observation({rows, env.layout().size});
  Array<bool> action_mask({rows, env.num_actions()});
  Array<std::int64_t> player(rows);
  Array<double> rewards({rows, env.match().players()});
  Array<bool> terminated(rows);
  Array<bool> truncated(rows);
  const EnvStep out{.observation = entries(observation),
                    .action_mask = entries(action_mask),
                    .player = entries(player),
                    .rewards = entries(rewards),
                    .terminated = entries(terminated),
                    .truncated = entries(truncated)};
  {
    const py::gil_scoped_release unlocked;
    fill(out);
  }
  return py::make_tuple(observation, action_mask, player, rewards, terminated, truncated);
}

py::tuple reset(VectorEnv& self, std::optional<std::uint64_t> seed) {
  return new_step(self, [&](const EnvStep& out) { self.reset(seed, out, python_poll()); });
}

py::tuple reset_where(VectorEnv& self, const Array<bool>& where,
                      const std::optional<Array<std::uint64_t>>& seeds) {
  return new_step(self, [&](const EnvStep& out) {
    if (seeds) return self.reset_where(entries(where), entries(*seeds), out, python_poll());
    self.reset_where(entries(where), out, python_poll());
  });
}

py::tuple step(VectorEnv& self, const Array<std::int64_t>& actions,
               const std::optional<Array<bool>>& where) {
  return new_step(self, [&](const EnvStep& out) {
    if (where) return self.step_where(entries(*where), entries(actions), out, python_poll());
    self.step(entries(actions), out, python_poll());
  });
}

OwnedView view(VectorEnv& self, int index, std::optional<Seat> chosen) {
  const Table& table = self.table(index);
  return OwnedView::of(table, chosen.value_or(table.player()));
}

Array<std::uint8_t> encode(const VectorEnv& self, const OwnedView& seen) {
  self.observer().validate(seen.view());
  std::vector<std::uint8_t> observation(self.layout().size);
  self.observer().write_observation(seen.view(), observation.data());
  return to_array(observation);
}

std::array<int, 8> offsets(const VectorEnv& self) {
  const auto& [hand, dice, seat, opener, palifico, last_claim, claims, size] = self.layout();
  return {hand, dice, seat, opener, palifico, last_claim, claims, size};
}

}  // namespace

void bind_env(py::module_& module) {
  module.attr("MAX_ENVS") = kMaxEnvs;
  module.attr("OBSERVATION_VERSION") = ObservationLayout::kVersion;

  py::class_<VectorEnv>(module, "VectorEnv")
      .def(py::init(&make_env<Match>))
      .def(py::init(&make_env<Round>))
      .def("seed", &VectorEnv::seed)
      .def("offsets", offsets)
      .def("reset", reset)
      .def("reset_where", reset_where)
      .def("step", step)
      .def("view", view)
      .def("encode", encode)
      .def("save", [](const VectorEnv& self) { return to_array(self.save()); })
      .def("seeds", [](const VectorEnv& self) { return to_array(self.seeds()); })
      .def("past_moves", [](const VectorEnv& self) { return to_array(self.past_moves()); })
      .def("restore",
           [](VectorEnv& self, const Array<std::uint64_t>& words, const Array<std::uint64_t>& seeds,
              const Array<std::uint16_t>& past_moves) {
             self.restore(entries(words), entries(seeds), entries(past_moves));
           });
  module.def("policy_bot", policy_bot);
}

}  // namespace dudo::bindings
