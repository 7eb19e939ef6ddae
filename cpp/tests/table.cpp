#include "dudo/game/table.hpp"

#include <algorithm>

#include "testing.hpp"

namespace dudo {
namespace {

Table dealt(std::string_view preset, const std::vector<std::vector<Face>>& rolls) {
  const Rules rules = Rules::preset(preset);
  std::vector<int> dice;
  std::vector<Hand> hands;
  for (const auto& faces : rolls) {
    dice.push_back(static_cast<int>(faces.size()));
    hands.emplace_back(rules, faces);
  }
  Table table(Match(rules, dice), Random(1, 0));
  table.deal(hands);
  return table;
}

std::vector<int> dice_left(const Table& table) {
  std::vector<int> dice(table.position().players());
  for (Seat seat = 0; seat < std::ssize(dice); ++seat) dice[seat] = table.position().dice(seat);
  return dice;
}

}  // namespace

TEST_CASE("an exact claim costs everyone else a die, and those who go out share a place") {
  Table table = dealt("dudo", {roll({3, 5}), roll({1}), roll({3})});
  table.apply(claim(3, 3));
  table.apply(Action::challenge());
  CHECK(dice_left(table) == std::vector{2, 0, 0});
  CHECK(table.winner() == 0);
  CHECK(table.place(1) == 2);
  CHECK(table.place(2) == 2);
  CHECK(table.payoff(2) == -0.5);
  CHECK_THROWS_AS(table.apply(claim(1, 2)), IllegalMoveError);
}

TEST_CASE("a palifico round keeps its face, and bars calza") {
  Table table = dealt("perudo-boxed", {roll({3, 5}), roll({2, 2}), roll({4, 6})});
  table.apply(claim(5, 3));
  table.apply(Action::challenge());
  REQUIRE(table.position().palifico());
  table.apply(claim(1, 1));
  const Table::Snapshot before = table.snapshot();
  CHECK_THROWS_AS(table.apply(claim(2, 2)), IllegalMoveError);
  CHECK_THROWS_AS(table.apply(Action::calza()), IllegalMoveError);
  CHECK(table.snapshot() == before);
}

TEST_CASE("random matches end, and resume from a snapshot at any move") {
  for (const Match& match : matches_with_house_rules()) {
    Random random(2, 0);
    Table table(match, Random(3, 0));
    while (!table.over()) {
      const std::vector<Action> legal = table.position().legal_actions();
      const Action action = legal[random.below(legal.size())];
      Table twin = Table::from_snapshot(match, table.snapshot());
      twin.apply(action);
      table.apply(action);
      REQUIRE(twin.snapshot() == table.snapshot());
    }
    const bool sheds = match.rules().penalty == Penalty::kShed;
    CHECK(std::ranges::count(dice_left(table), 0) == (sheds ? 1 : match.players() - 1));
  }
}

TEST_CASE("a snapshot with any one bit changed is refused, or is another sound table") {
  Table table = dealt("perudo-boxed", {roll({3, 5}), roll({2, 2}), roll({4})});
  table.apply(claim(2, 3));
  int refused = 0;
  // The later words are more claims that no small table has.
  for (std::size_t bit = 0; bit < std::size_t{14} * 64; ++bit) {
    Table::Snapshot damaged = table.snapshot();
    damaged[bit / 64] ^= std::uint64_t{1} << (bit % 64);
    try {
      Table other = Table::from_snapshot(table.match(), damaged);
      other.apply(other.position().legal_actions().back());
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > 700);
}

}  // namespace dudo
