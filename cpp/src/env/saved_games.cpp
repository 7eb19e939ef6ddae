// What a `VectorEnv` keeps of its games: their state for a copy, and their moves for a view's past.

#include <algorithm>
#include <bit>
#include <utility>

#include "dudo/env/vector_env.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// Room for most matches of two, so that a log seldom has to grow.
constexpr std::size_t kUsualMoves = 64;

/// The word that `save` gives for the learner's seat, and for a result that it is owed.
struct SavedLearner {
  std::uint16_t seat;
  std::uint16_t owed_status;
  std::uint32_t owed_seat;
};

[[noreturn]] void refuse_state() {
  throw InputError("the saved state is damaged, or is from another game");
}

}  // namespace

void VectorEnv::log_round(int index, Action call) {
  const Game& game = games_[index];
  if (!game.is_logged) return;
  Log& log = logs_[index][game.log];
  log.reserve(kUsualMoves);
  const ActionIds ids = match_.action_ids();
  game.table.position().for_each_claim(
      [&](Seat /*maker*/, Claim claim) { log.push_back(ids.of(claim)); });
  log.push_back(call.id(ids));
}

// After a call that failed, the log may be ahead of its game.
void VectorEnv::trim_log(int index) {
  const Game& game = games_[index];
  Log& log = logs_[index][game.log];
  auto end = log.begin();
  for (int rounds = game.table.rounds_played(); rounds > 0 && end != log.end(); ++end) {
    rounds -= actions_[*end].is_claim() ? 0 : 1;
  }
  log.erase(end, log.end());
}

Table VectorEnv::replayed(const Game& game, std::span<const std::uint16_t> moves) const {
  Table again(match_, Random(game.seed, game.next_number - 1));
  for (const int id : moves) {
    if (id >= num_actions() || !again.position().is_legal(actions_[id])) refuse_state();
    again.apply(actions_[id]);
  }
  return again;
}

const Table& VectorEnv::table(int index) {
  if (const Table& kept = std::as_const(*this).table(index); kept.keeps_past()) return kept;
  Game& game = games_[index];
  game.table.set_past(game.is_logged ? replayed(game, logs_[index][game.log]).past() : Past());
  return game.table;
}

std::vector<std::uint16_t> VectorEnv::past_moves() const {
  std::vector<std::uint16_t> moves;
  for (auto logs = logs_.begin(); const Game& game : games_) {
    const Log& log = (*logs++)[game.log];
    if (game.is_logged) moves.insert(moves.end(), log.begin(), log.end());
    moves.push_back(kEndOfGame);
  }
  return moves;
}

std::vector<std::uint64_t> VectorEnv::save() const {
  std::vector<std::uint64_t> words;
  words.reserve(games_.size() * kStateWords);
  for (std::size_t index = 0; const Game& game : games_) {
    words.push_back(game.choices.state());
    words.push_back(game.next_number - first_number(index++));
    words.push_back(std::bit_cast<std::uint64_t>(
        SavedLearner{.seat = static_cast<std::uint16_t>(game.learner),
                     .owed_status = static_cast<std::uint16_t>(game.owed.status),
                     .owed_seat = static_cast<std::uint32_t>(game.owed.seat)}));
    for (const std::uint64_t word : game.table.snapshot()) words.push_back(word);
  }
  return words;
}

std::vector<std::uint64_t> VectorEnv::seeds() const {
  std::vector<std::uint64_t> seeds(games_.size());
  std::ranges::transform(games_, seeds.begin(), &Game::seed);
  return seeds;
}

void VectorEnv::restore(std::span<const std::uint64_t> words, std::span<const std::uint64_t> seeds,
                        std::span<const std::uint16_t> past_moves) {
  if (!seeds.empty()) check_rows("the saved seeds", seeds.size(), 1);
  if (!words.empty()) check_rows("the saved state", words.size(), kStateWords);
  std::vector<Game> games;
  for (; !words.empty(); words = words.subspan(kStateWords)) {
    Table::Snapshot snapshot{};
    std::ranges::copy(words.first(kStateWords).last(snapshot.size()), snapshot.begin());
    const Table table = Table::from_snapshot(match_, snapshot);
    const auto [learner, owed_status, owed_seat] = std::bit_cast<SavedLearner>(words[2]);
    const bool may_owe = !options_.opponents.empty() && match_.players() > 2;
    const auto last_status = static_cast<int>(may_owe ? Status::kTruncated : Status::kPlaying);
    const bool learners_turn = std::cmp_equal(learner, table.player());
    const bool dice_lost = table.position().total_dice() != match_.total_dice();
    const bool one_round = round_ || options_.one_round;
    if (table.over() || (one_round && dice_lost) || owed_status > last_status ||
        std::cmp_greater_equal(owed_seat, match_.players()) ||
        (!options_.opponents.empty() && !learners_turn)) {
      refuse_state();
    }
    games.push_back({.choices = Random::from_state(words[0]),
                     .seed = seeds.empty() ? seed() : seeds[games.size()],
                     .next_number = first_number(games.size()) + words[1],
                     .learner = learner,
                     .owed = {static_cast<Status>(owed_status), static_cast<Seat>(owed_seat),
                              one_round ? -1.0 : 1.0},
                     .table = table});
  }
  std::vector<std::array<Log, 2>> logs(games.size());
  for (auto log = logs.begin(); Game& game : games) {
    const auto end = std::ranges::find(past_moves, kEndOfGame);
    const Log& moves = (*log++)[game.log] = Log(past_moves.begin(), end);
    past_moves = {end == past_moves.end() ? end : end + 1, past_moves.end()};
    game.is_logged = !moves.empty() || game.table.rounds_played() == 0;
    if (!moves.empty()) {
      const Table again = replayed(game, moves);
      if (again.rounds_played() != game.table.rounds_played()) refuse_state();
      game.table.set_past(again.past());
    }
    if (!opponents_read_past_) game.table.keep_no_past();
  }
  games_ = std::move(games);
  logs_ = std::move(logs);
}

}  // namespace dudo
