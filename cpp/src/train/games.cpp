#include "train/games.hpp"

#include <algorithm>

namespace dudo::train {
namespace {

bool needs_past(const TrainingPlan& plan, int match) {
  return !plan.opponents.empty() && plan.opponents[match]->reads_past();
}

}  // namespace

Game start_game(const TrainingPlan& plan, Random& random) {
  const auto match = static_cast<int>(random.below(plan.matches.size()));
  const std::uint64_t seed = random.next();
  Game game{.table = Table(plan.matches[match], Random(seed, 0)), .match = match, .seed = seed};
  if (!plan.opponents.empty()) {
    game.learner = static_cast<Seat>(random.below(game.table.match().players()));
  }
  if (!needs_past(plan, match)) game.table.keep_no_past();
  return game;
}

void write_games(network::FileWriter& file, std::span<const Game> games) {
  for (const Game& game : games) {
    file.write<std::int32_t>(game.match);
    file.write<std::int32_t>(game.learner);
    file.write_all(game.table.snapshot());
  }
  if (std::ranges::all_of(games, [](const Game& game) { return game.moves.empty(); })) return;
  for (const Game& game : games) {
    file.write(game.seed);
    file.write<std::uint32_t>(game.moves.size());
    file.write_all(game.moves);
  }
}

void read_games(network::FileReader& file, const TrainingPlan& plan, std::span<Game> games) {
  for (Game& game : games) {
    game.match = file.read<std::int32_t>();
    game.learner = file.read<std::int32_t>();
    file.require(game.match >= 0 && game.match < std::ssize(plan.matches));
    const Match& match = plan.matches[game.match];
    file.require(plan.opponents.empty() ? game.learner == kNoSeat
                                        : game.learner >= 0 && game.learner < match.players());
    Table::Snapshot snapshot{};
    file.read_all(snapshot);
    game.table = Table::from_snapshot(match, snapshot);
    game.moves.clear();
    file.require(!game.table.over());
    if (!needs_past(plan, game.match)) game.table.keep_no_past();
  }
  if (file.bytes_left() == 0) return;
  for (Game& game : games) {
    game.seed = file.read<std::uint64_t>();
    const auto moves = file.read<std::uint32_t>();
    file.require(moves <= file.bytes_left() / sizeof(std::int32_t));
    game.moves.resize(moves);
    file.read_all(game.moves);
    // A game that came from a checkpoint without moves does not replay, and has no past.
    const ActionIds ids = game.table.match().action_ids();
    Table replayed(game.table.match(), Random(game.seed, 0));
    for (const int id : game.moves) {
      file.require(id >= 0 && id <= ids.calza());
      if (!replayed.position().is_legal(Action::from_id(ids, id))) break;
      replayed.apply(Action::from_id(ids, id));
    }
    if (game.table.keeps_past() && replayed.snapshot() == game.table.snapshot())
      game.table = replayed;
  }
}

}  // namespace dudo::train
