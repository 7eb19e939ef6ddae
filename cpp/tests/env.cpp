#include <algorithm>
#include <array>
#include <numeric>

#include "dudo/env/vector_env.hpp"
#include "dudo/play/registry.hpp"
#include "testing.hpp"

namespace dudo {
namespace {

/// More than one task's worth, and no multiple of it.
constexpr int kEnvs = 70;

/// Arrays of exactly the size needed, so that the sanitizer sees any write past them.
struct Arrays {
  explicit Arrays(const VectorEnv& env)
      : actions(env.num_actions()),
        observation(kEnvs * env.layout().size),
        mask(std::make_unique<bool[]>(kEnvs * actions)),
        rewards(kEnvs * env.match().players()) {}

  EnvStep spans() {
    return {observation, {mask.get(), kEnvs * actions}, player, rewards, terminated, truncated};
  }

  std::vector<std::int64_t> random_actions(Random& random) const {
    std::vector<std::int64_t> ids(kEnvs);
    for (int index = 0; index < kEnvs; ++index) {
      ids[index] = random.below(actions);
      while (!mask[(index * actions) + ids[index]]) ids[index] = (ids[index] + 1) % actions;
    }
    return ids;
  }

  std::size_t actions;
  std::vector<std::uint8_t> observation;
  std::unique_ptr<bool[]> mask;
  std::vector<double> rewards;
  std::array<std::int64_t, kEnvs> player{};
  std::array<bool, kEnvs> terminated{};
  std::array<bool, kEnvs> truncated{};
};

}  // namespace

TEST_CASE("masks hold the legal actions, and rewards add up to nothing") {
  for (const Match& match : matches_with_house_rules()) {
    VectorEnv env(match, {.num_envs = kEnvs, .threads = 2});
    Arrays now(env);
    Random random(1, 0);
    env.reset(1, now.spans());
    for (int step = 0; step < 30; ++step) {
      env.step(now.random_actions(random), now.spans());
      const auto legal = env.table(kEnvs - 1).position().legal_actions();
      const auto mask = now.spans().action_mask.last(now.actions);
      REQUIRE(std::ranges::count(mask, true) == std::ssize(legal));
      REQUIRE(std::ranges::all_of(legal, [&](Action a) { return mask[a.id(match.action_ids())]; }));
      REQUIRE(std::reduce(now.rewards.begin(), now.rewards.end()) == Near{0});
    }
  }
}

TEST_CASE("a restored environment plays on as the saved one does") {
  const Round round(Rules{}, {2, 3});
  const EnvOptions options{.num_envs = kEnvs, .opponents = {make_bot("random")}, .seat = {}};
  VectorEnv env(round, options);
  VectorEnv twin(round, options);
  Arrays now(env);
  Arrays twins(twin);
  Random random(1, 0);
  env.reset({}, now.spans());
  twin.restore(env.save());
  for (int step = 0; step < 10; ++step) {
    const auto ids = now.random_actions(random);
    env.step(ids, now.spans());
    twin.step(ids, twins.spans());
    REQUIRE(now.observation == twins.observation);
    REQUIRE(now.rewards == twins.rewards);
  }
}

TEST_CASE("an illegal action, or an array of the wrong size, changes no environment") {
  VectorEnv env(Match(Rules{}, {2, 2}), {.num_envs = kEnvs});
  Arrays now(env);
  env.reset({}, now.spans());
  const auto before = env.save();
  std::vector<std::int64_t> ids(kEnvs, 1);
  CHECK_THROWS_AS(env.step(ids, EnvStep{}), InputError);
  ids.back() = env.match().action_ids().challenge();
  CHECK_THROWS_AS(env.step(ids, now.spans()), IllegalMoveError);
  CHECK(env.save() == before);
}

}  // namespace dudo
