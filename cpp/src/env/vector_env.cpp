#include "dudo/env/vector_env.hpp"

#include <algorithm>
#include <exception>
#include <functional>
#include <string>
#include <utility>

#include "dudo/play/simulate.hpp"
#include "dudo/support/error.hpp"
#include "play/waiting_room.hpp"

namespace dudo {
namespace {

/// Few enough that a task's rows stay in the fastest cache between clearing and filling them.
constexpr int kEnvsPerTask = 64;
/// A game's number is its environment's index, above this many bits that count the games there.
constexpr unsigned kGameBits = 42;
constexpr int kMostPassedOver = 10'000;
constexpr int kPrefetchAhead = 12;
/// The start of a game, up to the first word of its claims.
constexpr std::size_t kHotBytes = 256;

void validate(const Match& match, const EnvOptions& options) {
  if (options.num_envs < 1 || options.num_envs > kMaxEnvs) {
    throw InputError("num_envs must be from 1 to " + std::to_string(kMaxEnvs) + ", not " +
                     std::to_string(options.num_envs));
  }
  if (options.threads < 1) throw InputError("threads must be at least 1");
  const auto& bots = options.opponents;
  const auto given = std::ranges::count_if(bots, [](const auto& bot) { return bot != nullptr; });
  if (!bots.empty() && (given != std::ssize(bots) || given != match.players() - 1)) {
    throw InputError("opponents needs a bot for each other seat: " +
                     std::to_string(match.players() - 1) + ", not " + std::to_string(given));
  }
  if (options.seat && (*options.seat < 0 || *options.seat >= match.players())) {
    throw InputError("seat must be from 0 to " + std::to_string(match.players() - 1) + ", not " +
                     std::to_string(*options.seat));
  }
}

std::uint64_t first_number(std::size_t index) {
  return static_cast<std::uint64_t>(index) << kGameBits;
}

/// Runs `work(first, end)` on runs of `count` items that together cover them all.
template <class Work>
void in_tasks(int count, int threads, const Poll& poll, Work work) {
  const auto task = [&](std::uint64_t number, int /*thread*/) {
    const int first = static_cast<int>(number) * kEnvsPerTask;
    work(first, std::min(first + kEnvsPerTask, count));
  };
  run_parallel((count + kEnvsPerTask - 1) / kEnvsPerTask, threads, task, poll);
}

template <class T>
T* clear_rows(std::span<T> rows, int row_size, int first, int end) {
  const auto size = static_cast<std::size_t>(row_size);
  std::ranges::fill(rows.subspan(first * size, (end - first) * size), T{});
  return &rows[first * size];
}

/// Asks for an object's first cache lines. A mispredicted move would otherwise wait for memory.
void prefetch(const void* object, std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t at = 0; at < bytes; at += kCacheLine) {
    __builtin_prefetch(static_cast<const char*>(object) + at);
  }
}

}  // namespace

VectorEnv::VectorEnv(const Match& match, EnvOptions options)
    : VectorEnv(match, std::nullopt, std::move(options)) {}

VectorEnv::VectorEnv(const Round& round, EnvOptions options)
    : VectorEnv(Match(round.rules(), {round.dice(Player::kOpener), round.dice(Player::kResponder)}),
                round, std::move(options)) {}

VectorEnv::VectorEnv(const Match& match, std::optional<Round> round, EnvOptions options)
    : match_(match), round_(std::move(round)), options_(std::move(options)), observer_(match) {
  validate(match_, options_);
  const ActionIds ids = match_.action_ids();
  const bool calza = round_ || options_.one_round ? match_.rules().allows_calza(match_.players())
                                                  : match_.rules().calza;
  const int actions = ids.calza() + (calza ? 1 : 0);
  for (const auto& bot : options_.opponents) batched_.push_back(as_batched(bot.get()));
  for (int id = 0; id < actions; ++id) actions_.push_back(Action::from_id(ids, id));
  checked_.assign(num_envs(), Action::challenge());
}

const Table& VectorEnv::table(int index) const {
  check_started();
  if (index < 0 || index >= num_envs()) {
    throw InputError("there is no environment " + std::to_string(index));
  }
  return games_[index].table;
}

VectorEnv::Outcome VectorEnv::play(Table& table, Action action, double* rewards) const {
  const Position& position = table.position();
  if (round_ && !action.is_claim() && position.is_legal(action)) {
    const Face face = position.last_claim().face;
    const int count = table.view(0).count(face) + table.view(1).count(face);
    // The views know which dice count, so the spot need only give the claim and the call.
    const Spots& spots = round_->spots();
    const Spot claimed = Spots::plain(position.last_rung());
    rewards[0] =
        action.is_calza()
            ? round_->payoff_at(Player::kOpener, kPlayers[position.player()],
                                spots.after(claimed, spots.calza_rung()), count)
            : round_->payoff_at(Player::kOpener, kPlayers[position.claimant()], claimed, count);
    rewards[1] = -rewards[0];
    return Outcome::kTerminated;
  }
  const std::optional<Reveal> reveal = table.apply(action);
  if (reveal && options_.one_round) {
    std::fill_n(rewards, position.players(), 1.0 / (position.players() - 1));
    rewards[reveal->caller_right ? reveal->claimant : reveal->caller] = -1;
    return Outcome::kTerminated;
  }
  if (!table.over()) return Outcome::kPlaying;
  for (Seat seat = 0; seat < position.players(); ++seat) rewards[seat] = table.payoff(seat);
  return table.truncated() ? Outcome::kTruncated : Outcome::kTerminated;
}

int VectorEnv::opponent_at(const Game& game) const {
  return ((game.table.player() + match_.players() - game.learner) % match_.players()) - 1;
}

// Up to the turn of the learner or of a batched bot. If the learner is out, the bots finish the
// match, so that every seat has its reward.
VectorEnv::Outcome VectorEnv::play_opponents(int index, double* rewards, ActionMix& scratch) {
  Game& game = games_[index];
  Outcome outcome = Outcome::kPlaying;
  while (outcome == Outcome::kPlaying && game.table.player() != game.learner) {
    const int opponent = opponent_at(game);
    if (batched_[opponent] != nullptr) break;
    const View view = game.table.view(game.table.player());
    const Bot& bot = *options_.opponents[opponent];
    try {
      outcome = play(game.table, bot.act(view, game.choices, scratch), rewards);
    } catch (const std::exception& error) {
      std::throw_with_nested(BotError(
          "the bot " + bot.name() + " failed in environment " + std::to_string(index) +
          " of seed " + std::to_string(game.seed) + " (" + to_string(view) + "): " + error.what()));
    }
  }
  return outcome;
}

void VectorEnv::begin_game(int index, ActionMix& scratch) {
  Game& game = games_[index];
  while (game.unseen < kMostPassedOver) {
    const std::uint64_t number = game.next_number++;
    game.table.restart(Random(game.seed, number));
    if (options_.opponents.empty()) return;
    ++game.unseen;
    game.choices = Random(game.seed, ~number);
    game.learner =
        options_.seat ? *options_.seat : static_cast<Seat>(game.choices.below(match_.players()));
    // A game can end for the learner before its first move. Such a game is passed over.
    std::array<double, kMaxPlayers> unused{};
    if (play_opponents(index, unused.data(), scratch) == Outcome::kPlaying) return;
  }
  throw InputError("seat " + std::to_string(game.learner) + " had no move in " +
                   std::to_string(kMostPassedOver) +
                   " games in a row, as its opponents ended them first; take an earlier seat");
}

// The action, the opponents' answers to it, and the start of the next game if this one ends.
inline VectorEnv::Outcome VectorEnv::move(int index, Action action, double* rewards,
                                          ActionMix& scratch) {
  Outcome outcome = play(games_[index].table, action, rewards);
  if (outcome == Outcome::kPlaying && !options_.opponents.empty()) {
    outcome = play_opponents(index, rewards, scratch);
  }
  if (outcome != Outcome::kPlaying) begin_game(index, scratch);
  return outcome;
}

void VectorEnv::play_batched_opponents(const EnvStep& out, const Poll& poll) {
  WaitingRoom room;
  const auto wait = [&](int index) {
    Game& game = games_[index];
    if (game.table.player() == game.learner) return;
    room.add(
        *batched_[opponent_at(game)],
        {.table = index, .view = game.table.view(game.table.player()), .random = &game.choices});
  };
  const auto go_on = [&](const WaitingRoom::Turn& turn, ActionMix& scratch) {
    if (games_[turn.table].unseen > 0) {
      std::array<double, kMaxPlayers> unused{};
      move(turn.table, turn.action, unused.data(), scratch);
      return;
    }
    double* rewards = &out.rewards[static_cast<std::size_t>(turn.table) * match_.players()];
    const Outcome outcome = move(turn.table, turn.action, rewards, scratch);
    out.terminated[turn.table] = outcome == Outcome::kTerminated;
    out.truncated[turn.table] = outcome == Outcome::kTruncated;
  };
  for (int index = 0; index < num_envs(); ++index) wait(index);
  const std::string where = "as an opponent";
  for (auto turns = room.decide(where); !turns.empty(); turns = room.decide(where)) {
    in_tasks(static_cast<int>(turns.size()), options_.threads, poll, [&](int first, int end) {
      ActionMix scratch;
      for (int turn = first; turn < end; ++turn) go_on(turns[turn], scratch);
    });
    for (const auto& turn : turns) wait(turn.table);
  }
}

inline void VectorEnv::observe(int first, int end, const EnvStep& out) const {
  const auto actions = actions_.size();
  std::uint8_t* observation = clear_rows(out.observation, layout().size, first, end);
  for (int index = first; index < end; ++index, observation += layout().size) {
    const Table& table = games_[index].table;
    out.player[index] = table.player();
    observer_.write_observation(table.view(table.player()), observation);
    observer_.write_mask(table.position(), out.action_mask.subspan(index * actions, actions));
  }
}

template <class Advance>
void VectorEnv::advance_all(const EnvStep& out, const Poll& poll, Advance advance) {
  const int players = match_.players();
  const bool batches = std::ranges::any_of(batched_, std::identity{});
  const auto advance_some = [&](int first, int end) {
    ActionMix scratch;
    double* rewards = clear_rows(out.rewards, players, first, end);
    for (int index = first; index < end; ++index, rewards += players) {
      if (index + kPrefetchAhead < num_envs()) prefetch(&games_[index + kPrefetchAhead], kHotBytes);
      games_[index].unseen = 0;
      const Outcome outcome = advance(index, rewards, scratch);
      out.terminated[index] = outcome == Outcome::kTerminated;
      out.truncated[index] = outcome == Outcome::kTruncated;
    }
    if (!batches) observe(first, end, out);
  };
  // Without bots nothing can fail and no step is long, so there is no need to poll or to go back.
  if (options_.opponents.empty()) return in_tasks(num_envs(), options_.threads, {}, advance_some);
  backup_ = games_;
  try {
    in_tasks(num_envs(), options_.threads, poll, advance_some);
    if (batches) {
      play_batched_opponents(out, poll);
      in_tasks(num_envs(), options_.threads, {},
               [&](int first, int end) { observe(first, end, out); });
    }
  } catch (...) {
    games_.swap(backup_);
    throw;
  }
}

// `choose(index, game)` says whether to begin a game there, and may first give it a seed.
template <class Choose>
void VectorEnv::reset_all(const EnvStep& out, const Poll& poll, Choose choose) {
  check_shapes(out);
  const bool first = games_.empty();
  try {
    if (first) {
      games_.assign(num_envs(), Game{.seed = seed(), .table = Table(match_, Random(0, 0))});
      for (int index = 0; index < num_envs(); ++index) {
        games_[index].next_number = first_number(index);
      }
    }
    advance_all(out, poll, [&](int index, double* /*rewards*/, ActionMix& scratch) {
      if (choose(index, games_[index])) begin_game(index, scratch);
      return Outcome::kPlaying;
    });
  } catch (...) {
    if (first) games_.clear();
    throw;
  }
}

void VectorEnv::reset(std::optional<std::uint64_t> seed, const EnvStep& out, const Poll& poll) {
  reset_all(out, poll, [&](int index, Game& game) {
    if (seed) {
      game.seed = *seed;
      game.next_number = first_number(index);
    }
    return true;
  });
  options_.seed = seed.value_or(options_.seed);
}

void VectorEnv::reset_where(std::span<const bool> chosen, const EnvStep& out, const Poll& poll) {
  check_started();
  check_rows("where", chosen.size(), 1);
  reset_all(out, poll, [&](int index, Game& /*game*/) { return chosen[index]; });
}

void VectorEnv::reset_where(std::span<const bool> chosen, std::span<const std::uint64_t> seeds,
                            const EnvStep& out, const Poll& poll) {
  if (!std::ranges::all_of(chosen, std::identity{})) check_started();
  check_rows("where", chosen.size(), 1);
  check_rows("seeds", seeds.size(), 1);
  reset_all(out, poll, [&](int index, Game& game) {
    if (chosen[index]) {
      game.seed = seeds[index];
      game.next_number = first_number(0);
    }
    return chosen[index];
  });
}

template <class IsChosen>
void VectorEnv::step_all(std::span<const std::int64_t> action_ids, const EnvStep& out,
                         const Poll& poll, IsChosen is_chosen) {
  check_started();
  check_shapes(out);
  check_rows("actions", action_ids.size(), 1);
  for (int index = 0; index < num_envs(); ++index) {
    if (index + kPrefetchAhead < num_envs()) {
      prefetch(&games_[index + kPrefetchAhead].table.position(), 1);
    }
    if (!is_chosen(index)) continue;
    const std::int64_t id = action_ids[index];
    if (id < 0 || id >= num_actions() || !games_[index].table.position().is_legal(actions_[id])) {
      refuse(index, id);
    }
    checked_[index] = actions_[id];
  }
  advance_all(out, poll, [&](int index, double* rewards, ActionMix& scratch) {
    return is_chosen(index) ? move(index, checked_[index], rewards, scratch) : Outcome::kPlaying;
  });
}

void VectorEnv::step(std::span<const std::int64_t> action_ids, const EnvStep& out,
                     const Poll& poll) {
  step_all(action_ids, out, poll, [](int /*index*/) { return true; });
}

void VectorEnv::step_where(std::span<const bool> chosen, std::span<const std::int64_t> action_ids,
                           const EnvStep& out, const Poll& poll) {
  check_rows("where", chosen.size(), 1);
  step_all(action_ids, out, poll, [&](int index) { return chosen[index]; });
}

void VectorEnv::refuse(int index, std::int64_t action_id) const {
  const std::string culprit =
      "environment " + std::to_string(index) + " cannot play action " + std::to_string(action_id);
  if (action_id < 0 || action_id >= num_actions()) {
    throw IllegalMoveError(culprit + ": ids run from 0 to " + std::to_string(num_actions() - 1));
  }
  try {
    games_[index].table.position().refuse(actions_[action_id]);
  } catch (const IllegalMoveError& error) {
    throw IllegalMoveError(culprit + ": " + error.what());
  }
}

void VectorEnv::check_started() const {
  if (games_.empty()) throw InputError("the environments have no games yet: call reset() first");
}

void VectorEnv::check_rows(const char* name, std::size_t size, int row_size) const {
  const std::size_t needed = static_cast<std::size_t>(num_envs()) * row_size;
  if (size == needed) return;
  throw InputError(std::string(name) + " needs " + std::to_string(needed) + " entries, not " +
                   std::to_string(size));
}

void VectorEnv::check_shapes(const EnvStep& out) const {
  check_rows("observation", out.observation.size(), layout().size);
  check_rows("action_mask", out.action_mask.size(), num_actions());
  check_rows("player", out.player.size(), 1);
  check_rows("rewards", out.rewards.size(), match_.players());
  check_rows("terminated", out.terminated.size(), 1);
  check_rows("truncated", out.truncated.size(), 1);
}

std::vector<std::uint64_t> VectorEnv::save() const {
  std::vector<std::uint64_t> words;
  words.reserve(games_.size() * kStateWords);
  for (std::size_t index = 0; const Game& game : games_) {
    words.push_back(game.choices.state());
    words.push_back(game.next_number - first_number(index++));
    words.push_back(game.learner);
    for (const std::uint64_t word : game.table.snapshot()) words.push_back(word);
  }
  return words;
}

std::vector<std::uint64_t> VectorEnv::seeds() const {
  std::vector<std::uint64_t> seeds(games_.size());
  std::ranges::transform(games_, seeds.begin(), &Game::seed);
  return seeds;
}

void VectorEnv::restore(std::span<const std::uint64_t> words,
                        std::span<const std::uint64_t> seeds) {
  if (!seeds.empty()) check_rows("the saved seeds", seeds.size(), 1);
  if (!words.empty()) check_rows("the saved state", words.size(), kStateWords);
  std::vector<Game> games;
  for (; !words.empty(); words = words.subspan(kStateWords)) {
    Table::Snapshot snapshot{};
    std::ranges::copy(words.first(kStateWords).last(snapshot.size()), snapshot.begin());
    const Table table = Table::from_snapshot(match_, snapshot);
    const std::uint64_t learner = words[2];
    const bool learners_turn = std::cmp_equal(learner, table.player());
    const bool dice_lost = table.position().total_dice() != match_.total_dice();
    const bool one_round = round_ || options_.one_round;
    if (table.over() || (one_round && dice_lost) ||
        (!options_.opponents.empty() && !learners_turn)) {
      throw InputError("the saved state is damaged, or is from another game");
    }
    games.push_back({.choices = Random::from_state(words[0]),
                     .seed = seeds.empty() ? seed() : seeds[games.size()],
                     .next_number = first_number(games.size()) + words[1],
                     .learner = static_cast<Seat>(learner),
                     .table = table});
  }
  games_ = std::move(games);
}

}  // namespace dudo
