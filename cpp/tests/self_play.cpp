#include "dudo/self_play/self_play.hpp"

#include "dudo/evaluate/best_response.hpp"
#include "dudo/evaluate/expected_value.hpp"
#include "testing.hpp"

namespace dudo {

TEST_CASE("self-play meets the expected value, the same for any threads and instruction set") {
  const Strategy uniform = Strategy::uniform(Round(Rules::preset("dudo", 4), {2, 1}));
  const BestResponse response = best_response(uniform, Player::kOpener);
  CHECK(expected_value(response.strategy, uniform) == Near{response.value});

  for (const Strategy& opener : {uniform, response.strategy}) {
    const SelfPlayResult alone = self_play(opener, uniform, {.rounds = 50'001, .seed = 1});
    CHECK(alone.wins[0] + alone.wins[1] == 50'001);
    CHECK(alone.mean == Near{expected_value(opener, uniform), 4 * alone.standard_error});
    for_each_instruction_set([&] {
      const auto shared = self_play(opener, uniform, {.rounds = 50'001, .seed = 1, .threads = 3});
      CHECK(shared.wins == alone.wins);
      CHECK(shared.challenged == alone.challenged);
    });
  }
}

}  // namespace dudo
