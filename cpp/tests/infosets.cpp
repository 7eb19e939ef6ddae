#include "dudo/game/infosets.hpp"

#include <numeric>

#include "testing.hpp"

namespace dudo {

TEST_CASE("information sets are counted as is known") {
  CHECK(InfosetIndex(Round(Rules{}, {1, 1})).size(Player::kOpener) == 12'288);
  const InfosetIndex index(Round(Rules{}, {2, 2}));
  CHECK(index.size(Player::kOpener) + index.size(Player::kResponder) == 352'321'536);
  CHECK_THROWS_AS((void)InfosetIndex(Round(Rules{}, {5, 5})).size(0), TooLargeError);
}

TEST_CASE("the largest round has a wide index") {
  const InfosetIndex index(MultiwayRound(Rules{.faces = 12}, std::array{1, 10, 10, 10, 10, 10}));
  Infoset longest{.hand = 11, .history = std::vector<Rung>(index.round().ladder().size())};
  std::iota(longest.history.begin(), longest.history.end(), 0);
  const WideIndex wide = index.wide_index(longest.hand, longest.history);
  CHECK(wide[9] != 0);
  CHECK(index.infoset(0, wide).history == longest.history);
  CHECK_THROWS_AS((void)index.infoset(0, index.wide_size(0)), InputError);
}

TEST_CASE("each index is one information set") {
  const Rules house{.faces = 3,
                    .order = Order::kStrict,
                    .wild_claims = WildClaims::kCancel,
                    .calza = true,
                    .min_opening = 2,
                    .calza_players = 2};
  for (const Rules& rules : {Rules::preset("perudo", 3), house}) {
    const InfosetIndex index(Round(rules, {2, 1}));
    for (const Player player : kPlayers) {
      for (std::int64_t at = 0; at < index.size(player); ++at) {
        const Infoset infoset = index.infoset(player, at);
        REQUIRE(player_after(infoset.history.size()) == player);
        REQUIRE(index.index(infoset) == at);
      }
      CHECK_THROWS_AS((void)index.infoset(player, index.size(player)), InputError);
    }
  }
}

}  // namespace dudo
