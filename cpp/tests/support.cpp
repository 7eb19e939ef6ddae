#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "dudo/support/parallel.hpp"
#include "dudo/support/random.hpp"
#include "testing.hpp"

namespace dudo {

TEST_CASE("each parallel task runs once") {
  for (const int threads : {1, 3}) {
    std::vector<int> runs(1000);
    run_parallel(runs.size(), threads, [&](std::uint64_t task, int) { ++runs[task]; });
    CHECK(std::ranges::count(runs, 1) == 1000);
  }
  CHECK_THROWS_AS(run_parallel(1, 0, [](std::uint64_t, int) {}), InputError);
}

TEST_CASE("the machine's memory is counted in bytes") {
  CHECK(physical_memory() > std::uint64_t{1} << 28U);
  CHECK(physical_memory() < std::uint64_t{1} << 48U);
}

TEST_CASE("the lowest failing task's exception is the one thrown") {
  const auto fail_from_seven = [](std::uint64_t task, int) {
    if (task >= 7) throw std::runtime_error(std::to_string(task));
  };
  CHECK_THROWS_WITH(run_parallel(100, 3, fail_from_seven), "7");
}

TEST_CASE("a poll can abandon parallel work") {
  const auto rest = [](std::uint64_t, int) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  const auto stop = [](std::uint64_t) { throw std::runtime_error("stop"); };
  CHECK_THROWS_WITH(run_parallel(1'000'000, 2, rest, stop), "stop");
}

TEST_CASE("the generator is SplitMix64, and resumes from its state") {
  Random random = Random::from_state(0);
  CHECK(random.next() == 0xe220a8397b1dcdaf);
  CHECK(Random::from_state(random.state()).next() == 0x6e789e6aa1b965f4);
}

TEST_CASE("the first roll of each game is fair") {
  std::array<int, 6> rolls{};
  for (int game = 0; game < 60'000; ++game) ++rolls.at(Random(1, game).below(6));
  for (const int count : rolls) CHECK(count == Near{10'000, 400});
}

TEST_CASE("only a supported instruction set can be chosen") {
  std::vector<std::string> used;
  for_each_instruction_set([&] { used.push_back(to_string(instruction_set())); });
  CHECK(used == supported_instruction_sets());
  CHECK_THROWS_AS(use_instruction_set("mmx"), InputError);
  MESSAGE("widest instruction set: ", used.back());
}

}  // namespace dudo
