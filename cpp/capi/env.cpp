#include "dudo/env/vector_env.hpp"
#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

namespace {

/// An array that the core writes and C reads. `std::vector<bool>` could not be one.
template <class T>
class Rows {
 public:
  Rows(const VectorEnv& env, int row_size)
      : size_(static_cast<std::size_t>(env.num_envs()) * row_size),
        entries_(std::make_unique<T[]>(size_)) {}

  [[nodiscard]] std::span<T> span() const { return {entries_.get(), size_}; }

 private:
  std::size_t size_;
  std::unique_ptr<T[]> entries_;
};

dudo_batch batch_of(const EnvStep& step) {
  static_assert(sizeof(bool) == 1);
  const auto bytes = [](std::span<bool> flags) {
    return reinterpret_cast<const std::uint8_t*>(flags.data());
  };
  return {.observation = step.observation.data(),
          .action_mask = bytes(step.action_mask),
          .player = step.player.data(),
          .rewards = step.rewards.data(),
          .terminated = bytes(step.terminated),
          .truncated = bytes(step.truncated)};
}

EnvOptions read_options(const dudo_env_options& given) {
  EnvOptions options{.num_envs = given.num_envs,
                     .seed = given.seed,
                     .seat = given.seat == DUDO_NONE ? std::nullopt : std::optional(given.seat),
                     .threads = checked_threads(given.threads)};
  for (const dudo_bot* bot :
       input("opponents", given.opponents, given.num_opponents, kMaxPlayers - 1)) {
    options.opponents.push_back(checked(bot).bot);
  }
  return options;
}

}  // namespace

struct dudo_env {  // NOLINT(readability-identifier-naming)
  static constexpr const char* kKind = "env";

  [[nodiscard]] EnvStep arrays() const {
    return {observation.span(), action_mask.span(), player.span(),
            rewards.span(),     terminated.span(),  truncated.span()};
  }

  Tag<dudo_env> tag = {};
  VectorEnv env;
  Rows<std::uint8_t> observation{env, env.layout().size};
  Rows<bool> action_mask{env, env.num_actions()};
  Rows<std::int64_t> player{env, 1};
  Rows<double> rewards{env, env.match().players()};
  Rows<bool> terminated{env, 1};
  Rows<bool> truncated{env, 1};
};

dudo_status dudo_env_new(const dudo_game* game, const dudo_env_options* options, dudo_env** env) {
  return hand_over(env, [&] {
    EnvOptions chosen = read_options(required(options, "options"));
    const Round* of_two = checked(game).lone_round ? game->round().of_two() : nullptr;
    chosen.one_round = game->lone_round && of_two == nullptr;
    return dudo_env{.env = of_two == nullptr ? VectorEnv(game->match, chosen)
                                             : VectorEnv(*of_two, chosen)};
  });
}

void dudo_env_free(dudo_env* env) { destroy(env); }

dudo_status dudo_env_reset(dudo_env* env, const uint64_t* seed, dudo_batch* batch) {
  return guarded([&] {
    const EnvStep arrays = checked(env).arrays();
    required(batch, "batch") = batch_of(arrays);
    env->env.reset(seed == nullptr ? std::nullopt : std::optional(*seed), arrays);
  });
}

dudo_status dudo_env_step(dudo_env* env, const int64_t* actions, int count, dudo_batch* batch) {
  return guarded([&] {
    const EnvStep arrays = checked(env).arrays();
    required(batch, "batch") = batch_of(arrays);
    env->env.step(input("actions", actions, count, kMaxEnvs), arrays);
  });
}
