#include "dudo/play/roll_out.hpp"

#include "dudo/coach/reading.hpp"
#include "dudo/game/table.hpp"

namespace dudo {
namespace {

constexpr double kDoubt = 0.1;

std::array<int, kMaxPlayers> dice_of(const Position& position) {
  std::array<int, kMaxPlayers> dice{};
  for (Seat seat = 0; seat < position.players(); ++seat) dice[seat] = position.dice(seat);
  return dice;
}

}  // namespace

std::vector<Endings> roll_out(const Match& match, const View& view, const Bot& bot,
                              std::span<const Action> actions, int deals, std::uint64_t seed,
                              const Poll& poll) {
  const Position& position = view.position();
  std::vector<Endings> endings(actions.size() + (view.seat() == position.player() ? 0 : 1));
  if (deals < 1) return endings;
  const auto dice = dice_of(position);
  Table table(match, Random(seed, 0), std::span(dice).first(position.players()), position.opener(),
              position.palifico());
  position.for_each_claim([&](Seat /*maker*/, Claim claim) { table.apply(claim); });
  std::vector<Reading> readings(position.players());
  for (Seat seat = 0; seat < position.players(); ++seat) {
    readings[seat] = read_claims(match, position, seat, bot, kDoubt, poll);
  }
  ActionMix scratch;
  std::uint64_t done = 0;
  for (const Deal& deal : guess_deals(view, readings, deals, seed)) {
    table.deal(std::span(deal).first(position.players()));
    ++done;
    for (std::size_t index = 0; index < endings.size(); ++index) {
      Table played = table;
      Random choices(seed, done);
      bool ended = index < actions.size() && played.apply(actions[index], view.seat());
      while (!ended) {
        ended = played.apply(bot.act(played.view(played.player()), choices, scratch)).has_value();
      }
      ++endings[index][{dice_of(played.position()), played.position().opener()}];
    }
    if (poll && done % 16 == 0) poll(done);
  }
  return endings;
}

}  // namespace dudo
