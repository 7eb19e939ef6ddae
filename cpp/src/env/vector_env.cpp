#include "dudo/env/vector_env.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <functional>
#include <numeric>
#include <string>
#include <utility>

#include "dudo/play/simulate.hpp"
#include "dudo/support/error.hpp"
#include "play/waiting_room.hpp"

namespace dudo {
namespace {

/// Few enough that a task's rows stay in the fastest cache between clearing and filling them.
constexpr int kEnvsPerTask = 64;
/// Enough that a sorted task has long runs of each kind of move.
constexpr int kEnvsPerSort = 1024;
constexpr int kPrefetchAhead = 12;
/// The start of a game, up to the first word of its claims.
constexpr std::size_t kHotBytes = 256;

// A move's kind decides most of the branches that it takes: whether it is a call, how many claims
// came before it, and which of two players makes it.
constexpr int kMostClaimsToldApart = 7;
constexpr int kFirstCallKind = 2 * (kMostClaimsToldApart + 1);
constexpr int kNoMoveKind = 2 * kFirstCallKind;

std::uint16_t kind_of_move(const Position& position, bool is_call) {
  const int claims = std::min(position.num_claims(), kMostClaimsToldApart);
  return static_cast<std::uint16_t>((kFirstCallKind * static_cast<int>(is_call)) + (2 * claims) +
                                    (position.player() % 2));
}

/// The indices from `first` to below `end`, by rising kind. Zeros follow them, to be prefetched.
template <class KindAt>
auto sorted_by_kind(int first, int end, KindAt kind_at) {
  std::array<int, kNoMoveKind + 2> next{};
  for (int index = first; index < end; ++index) ++next[kind_at(index) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::array<int, kEnvsPerSort + kPrefetchAhead> order{};
  for (int index = first; index < end; ++index) order[next[kind_at(index)]++] = index;
  return order;
}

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

/// Runs `work(first, end)` on runs of up to `kRun` items that together cover all `count`.
template <int kRun = kEnvsPerTask, class Work>
void in_tasks(int count, int threads, const Poll& poll, Work work) {
  const auto task = [&](std::uint64_t number, int /*thread*/) {
    const int first = static_cast<int>(number) * kRun;
    work(first, std::min(first + kRun, count));
  };
  run_parallel((count + kRun - 1) / kRun, threads, task, poll);
}

template <class T>
void clear_rows(std::span<T> rows, std::size_t row_size, int first, int end) {
  std::ranges::fill(rows.subspan(first * row_size, (end - first) * row_size), T{});
}

void clear_results(const EnvStep& out, int players, int first, int end) {
  clear_rows(out.rewards, players, first, end);
  clear_rows(out.terminated, 1, first, end);
  clear_rows(out.truncated, 1, first, end);
}

/// Asks for an object's first cache lines. A mispredicted move would otherwise wait for memory.
void prefetch(const void* object, std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t at = 0; at < bytes; at += kCacheLine) {
    __builtin_prefetch(static_cast<const char*>(object) + at);
  }
}

/// Plays `claims` claims, each the lowest that is legal from `rung` up. Fails if they run out.
bool climb(Table& table, int rung, int claims) {
  const Position& position = table.position();
  for (; claims > 0 && rung < position.end_rung(); ++rung) {
    if (!position.may_claim(rung)) continue;
    table.apply(position.ladder().claim(rung));
    --claims;
  }
  return claims == 0;
}

/// A first round that has reached `seat` by the highest claims, so that it leaves next to no choice
/// and resembles no real game. Seat 0 opens, unless the ladder is too short for that.
Table stand_in(const Match& match, Random random, Seat seat) {
  for (Seat opener = 0;; ++opener) {
    const Table start(match, random, match.dice(), opener);
    for (int rung = start.position().end_rung() - (seat - opener); rung >= 0; --rung) {
      if (Table table = start; climb(table, rung, seat - opener)) return table;
    }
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
  for (const auto& bot : options_.opponents) {
    batched_.push_back(as_batched(bot.get()));
    opponents_read_past_ |= bot->reads_past();
  }
  for (int id = 0; id < actions; ++id) actions_.push_back(Action::from_id(ids, id));
  checked_.resize(num_envs());
}

const Table& VectorEnv::table(int index) const {
  check_started();
  if (index < 0 || index >= num_envs()) {
    throw InputError("there is no environment " + std::to_string(index));
  }
  return games_[index].table;
}

VectorEnv::Result VectorEnv::play(int index, Action action) {
  Table& table = games_[index].table;
  const Position& position = table.position();
  if (round_ && !action.is_claim() && position.is_legal(action)) {
    const Face face = position.last_claim().face;
    const int count = table.view(0).count(face) + table.view(1).count(face);
    // The views know which dice count, so the spot need only give the claim and the call.
    const Spots& spots = round_->spots();
    const Spot claimed = Spots::plain(position.last_rung());
    const double payoff =
        action.is_calza()
            ? round_->payoff_at(Player::kOpener, kPlayers[position.player()],
                                spots.after(claimed, spots.calza_rung()), count)
            : round_->payoff_at(Player::kOpener, kPlayers[position.claimant()], claimed, count);
    return {Status::kTerminated, 0, payoff};
  }
  if (options_.one_round) {
    const std::optional<Reveal> reveal = table.apply(action);
    if (!reveal) return {};
    return {Status::kTerminated, reveal->caller_right ? reveal->claimant : reveal->caller, -1};
  }
  if (!action.is_claim()) log_round(index, action);
  table.apply(action);
  if (!table.over()) return {};
  if (table.truncated()) return {Status::kTruncated};
  return {Status::kTerminated, table.winner(), 1};
}

void VectorEnv::report(int index, const Result& result, const EnvStep& out) const {
  if (result.status == Status::kTruncated) {
    out.truncated[index] = true;
    return;
  }
  const int players = match_.players();
  const auto rewards = out.rewards.subspan(static_cast<std::size_t>(index) * players, players);
  std::ranges::fill(rewards, -result.payoff / (players - 1));
  rewards[result.seat] = result.payoff;
  out.terminated[index] = true;
}

int VectorEnv::opponent_at(const Game& game) const {
  return ((game.table.player() + match_.players() - game.learner) % match_.players()) - 1;
}

// Up to the turn of the learner or of a batched bot. If the learner is out, the bots finish the
// match, so that every seat has its reward.
VectorEnv::Result VectorEnv::play_opponents(int index, ActionMix& scratch) {
  Game& game = games_[index];
  Result result;
  while (!result.ended() && game.table.player() != game.learner) {
    const int opponent = opponent_at(game);
    if (batched_[opponent] != nullptr) break;
    const View view = game.table.view(game.table.player());
    const Bot& bot = *options_.opponents[opponent];
    try {
      result = play(index, bot.act(view, game.choices, scratch));
    } catch (const std::exception& error) {
      std::throw_with_nested(BotError(
          "the bot " + bot.name() + " failed in environment " + std::to_string(index) +
          " of seed " + std::to_string(game.seed) + " (" + to_string(view) + "): " + error.what()));
    }
  }
  return result;
}

void VectorEnv::owe(Game& game, const Result& result) const {
  game.owed = result;
  game.table = stand_in(match_, Random(game.seed, game.next_number - 1), game.learner);
  game.is_logged = false;
  if (!opponents_read_past_) game.table.keep_no_past();
}

void VectorEnv::begin_game(int index, ActionMix& scratch) {
  Game& game = games_[index];
  const std::uint64_t number = game.next_number++;
  game.table.restart(Random(game.seed, number));
  game.is_logged = true;
  if (!options_.opponents.empty()) game.log = 1 - backup_[index].log;
  logs_[index][game.log].clear();
  if (options_.opponents.empty()) return;
  game.choices = Random(game.seed, ~number);
  game.learner =
      options_.seat ? *options_.seat : static_cast<Seat>(game.choices.below(match_.players()));
  game.learner_moved = false;
  game.owed = {};
  if (const Result result = play_opponents(index, scratch); result.ended()) owe(game, result);
}

// The action, the opponents' answers to it, and the start of the next game if this one ends.
inline void VectorEnv::move(int index, Action action, const EnvStep& out, ActionMix& scratch) {
  Game& game = games_[index];
  Result result = game.owed.ended() ? game.owed : play(index, action);
  if (!result.ended()) result = play_opponents(index, scratch);
  if (!result.ended()) return;
  if (!game.learner_moved) return owe(game, result);
  report(index, result, out);
  begin_game(index, scratch);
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
  for (int index = 0; index < num_envs(); ++index) wait(index);
  const std::string where = "as an opponent";
  for (auto turns = room.decide(where); !turns.empty(); turns = room.decide(where)) {
    in_tasks(static_cast<int>(turns.size()), options_.threads, poll, [&](int first, int end) {
      ActionMix scratch;
      for (int at = first; at < end; ++at) move(turns[at].table, turns[at].action, out, scratch);
    });
    for (const auto& turn : turns) wait(turn.table);
  }
}

// Onto an observation of zeros.
inline void VectorEnv::observe(int index, const EnvStep& out) const {
  const Table& table = games_[index].table;
  const std::size_t row = index;
  const std::size_t actions = actions_.size();
  out.player[row] = table.player();
  observer_.write_observation(table.view(table.player()), &out.observation[row * layout().size]);
  observer_.write_mask(table.position(), out.action_mask.subspan(row * actions, actions));
}

void VectorEnv::observe(int first, int end, const EnvStep& out) const {
  clear_rows(out.observation, layout().size, first, end);
  for (int index = first; index < end; ++index) observe(index, out);
}

// Without bots, mispredicted branches would take two fifths of a step. So like moves go together.
[[gnu::flatten]] void VectorEnv::step_without_bots(int first, int end, const EnvStep& out) {
  const auto order = sorted_by_kind(first, end, [&](int index) { return checked_[index].kind; });
  clear_rows(out.observation, layout().size, first, end);
  clear_results(out, match_.players(), first, end);
  ActionMix scratch;
  for (int at = 0; at < end - first; ++at) {
    const int index = order[at];
    const int ahead = order[at + kPrefetchAhead];
    prefetch(&games_[ahead], kHotBytes);
    const auto [id, kind] = checked_[index];
    if (kind < kFirstCallKind) {
      games_[index].table.apply(actions_[id]);
    } else if (kind != kNoMoveKind) {
      prefetch(&logs_[ahead], 1);
      if (const Result result = play(index, actions_[id]); result.ended()) {
        report(index, result, out);
        begin_game(index, scratch);
      }
    }
    observe(index, out);
  }
}

template <class Advance>
void VectorEnv::advance_all(const EnvStep& out, const Poll& poll, Advance advance) {
  const bool batches = std::ranges::any_of(batched_, std::identity{});
  const auto advance_some = [&](int first, int end) {
    ActionMix scratch;
    clear_results(out, match_.players(), first, end);
    for (int index = first; index < end; ++index) {
      if (index + kPrefetchAhead < num_envs()) prefetch(&games_[index + kPrefetchAhead], kHotBytes);
      advance(index, scratch);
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
    for (int index = 0; index < num_envs(); ++index) trim_log(index);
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
      Game blank{.seed = seed(), .table = Table(match_, Random(0, 0))};
      if (!opponents_read_past_) blank.table.keep_no_past();
      games_.assign(num_envs(), blank);
      logs_.resize(num_envs());
      for (int index = 0; index < num_envs(); ++index) {
        games_[index].next_number = first_number(index);
      }
    }
    advance_all(out, poll, [&](int index, ActionMix& scratch) {
      if (choose(index, games_[index])) begin_game(index, scratch);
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
void VectorEnv::check_moves(std::span<const std::int64_t> action_ids, IsChosen is_chosen) {
  const int challenge = match_.action_ids().challenge();
  for (int index = 0; index < num_envs(); ++index) {
    if (index + kPrefetchAhead < num_envs()) {
      prefetch(&games_[index + kPrefetchAhead].table.position(), 1);
    }
    if (!is_chosen(index)) {
      checked_[index].kind = kNoMoveKind;
      continue;
    }
    const Position& position = games_[index].table.position();
    const std::int64_t id = action_ids[index];
    if (id < 0 || id >= num_actions() || !observer_.allows(position, static_cast<int>(id))) {
      refuse(index, id);
    }
    checked_[index] = {static_cast<std::uint16_t>(id), kind_of_move(position, id >= challenge)};
  }
}

template <class IsChosen>
void VectorEnv::step_all(std::span<const std::int64_t> action_ids, const EnvStep& out,
                         const Poll& poll, IsChosen is_chosen) {
  check_started();
  check_shapes(out);
  check_rows("actions", action_ids.size(), 1);
  check_moves(action_ids, is_chosen);
  if (options_.opponents.empty()) {
    const auto step_some = [&](int first, int end) { step_without_bots(first, end, out); };
    return in_tasks<kEnvsPerSort>(num_envs(), options_.threads, {}, step_some);
  }
  advance_all(out, poll, [&](int index, ActionMix& scratch) {
    if (!is_chosen(index)) return;
    games_[index].learner_moved = true;
    move(index, actions_[checked_[index].id], out, scratch);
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

}  // namespace dudo
