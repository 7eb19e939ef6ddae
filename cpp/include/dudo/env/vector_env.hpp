#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "dudo/env/observation.hpp"
#include "dudo/game/round.hpp"
#include "dudo/game/table.hpp"
#include "dudo/play/batched_bot.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

inline constexpr int kMaxEnvs = 1 << 20;

struct EnvOptions {
  int num_envs = 1;
  std::uint64_t seed = 0;
  /// None, and the caller plays every seat; or one for each other seat, from the caller's on.
  /// A `BatchedBot` is asked about all the environments that wait for it at once.
  std::vector<std::shared_ptr<const Bot>> opponents = {};
  /// The caller's seat among opponents. Without one, it is drawn for each game.
  std::optional<Seat> seat = 0;
  int threads = 1;
  /// Ends a match with its first call, which pays -1 to its loser and 1/(n-1) to each other seat.
  bool one_round = false;
};

/// The caller's arrays, with a row for each environment. Every entry is overwritten.
struct EnvStep {
  std::span<std::uint8_t> observation;  ///< `layout().size` to a row, as `player` sees it.
  std::span<bool> action_mask;          ///< `num_actions()` to a row.
  std::span<std::int64_t> player;
  std::span<double> rewards;  ///< One for each seat, from the game that has just ended, or zeros.
  std::span<bool> terminated;
  std::span<bool> truncated;
};

/// Many games that step together. One that ends is followed by the next in the same step.
///
/// Among opponents, a game may end before the caller's first move. It still counts, as a game of
/// one step: the caller is shown a stand-in turn at the top of the ladder, and whichever legal
/// action it plays, the step pays what the real game paid.
///
/// An environment's dice depend only on the seed, its index and how many games it has begun.
/// A call that throws changes no environment.
class VectorEnv {
 public:
  /// The words that `save` gives for each environment.
  static constexpr std::size_t kStateWords = std::tuple_size_v<Table::Snapshot> + 3;
  static constexpr std::uint16_t kEndOfGame = UINT16_MAX;

  VectorEnv(const Match& match, EnvOptions options);
  VectorEnv(const Round& round, EnvOptions options);

  [[nodiscard]] int num_envs() const { return options_.num_envs; }
  [[nodiscard]] std::uint64_t seed() const { return options_.seed; }
  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] int num_actions() const { return static_cast<int>(actions_.size()); }
  [[nodiscard]] const Observer& observer() const { return observer_; }
  [[nodiscard]] const ObservationLayout& layout() const { return observer_.layout(); }
  /// It keeps its past only if an opponent reads it, or once the other `table` has been called.
  [[nodiscard]] const Table& table(int index) const;
  /// With its past, which is played again from the game's moves if it was not kept.
  const Table& table(int index);

  /// Begins a game everywhere: the next one, or with a seed the first of that seed.
  void reset(std::optional<std::uint64_t> seed, const EnvStep& out, const Poll& poll = {});
  /// Begins the next game in the chosen environments, and observes the others as they stand.
  void reset_where(std::span<const bool> chosen, const EnvStep& out, const Poll& poll = {});
  /// Starts each chosen environment over from its own seed, as the first of an env with that seed.
  void reset_where(std::span<const bool> chosen, std::span<const std::uint64_t> seeds,
                   const EnvStep& out, const Poll& poll = {});

  /// Plays an action id in each environment. Throws IllegalMoveError, which names the first
  /// environment at fault, or BotError.
  void step(std::span<const std::int64_t> action_ids, const EnvStep& out, const Poll& poll = {});
  /// The same in the chosen environments only. The others' ids are ignored.
  void step_where(std::span<const bool> chosen, std::span<const std::int64_t> action_ids,
                  const EnvStep& out, const Poll& poll = {});

  /// The state of every game, or nothing before the first reset.
  [[nodiscard]] std::vector<std::uint64_t> save() const;
  /// Each environment's seed, which `restore` needs if they were given their own.
  [[nodiscard]] std::vector<std::uint64_t> seeds() const;
  /// The action ids of each game's finished rounds, and `kEndOfGame` after each game's.
  [[nodiscard]] std::vector<std::uint16_t> past_moves() const;
  /// Throws InputError unless `save` gave these words, for the same game and options. Without
  /// `past_moves`, the games in play go on with no memory of their earlier rounds.
  void restore(std::span<const std::uint64_t> words, std::span<const std::uint64_t> seeds = {},
               std::span<const std::uint16_t> past_moves = {});

 private:
  enum class Status : std::uint8_t { kPlaying, kTerminated, kTruncated };
  /// If the game has terminated, `seat` gets `payoff`, and the others share its opposite.
  struct Result {
    Status status = Status::kPlaying;
    Seat seat = 0;
    double payoff = 0;

    [[nodiscard]] bool ended() const { return status != Status::kPlaying; }
  };
  struct alignas(64) Game {
    Random choices{0, 0};  ///< The bots' own stream, so that their play does not move the dice.
    std::uint64_t seed = 0;
    std::uint64_t next_number = 0;
    Seat learner = 0;
    bool learner_moved = false;
    bool is_logged = true;  ///< False if it was restored without its earlier moves.
    std::uint8_t log = 0;   ///< Which of its environment's `logs_` is its own.
    Result owed = {};  ///< Of a game that ended before the learner moved. `table` then stands in.
    Table table;       ///< Last, as a small game never touches the end of it.
  };
  struct CheckedMove {
    std::uint16_t id;
    std::uint16_t kind;  ///< By which a step without bots is sorted.
  };
  /// The action ids of a game's finished rounds. With the seed they give its past, at less cost.
  using Log = std::vector<std::uint16_t>;

  VectorEnv(const Match& match, std::optional<Round> round, EnvOptions options);

  /// A game's number is its environment's index, above 42 bits that count the games there.
  static std::uint64_t first_number(std::size_t index) { return std::uint64_t{index} << 42U; }

  template <class Choose>
  void reset_all(const EnvStep& out, const Poll& poll, Choose choose);
  template <class IsChosen>
  void check_moves(std::span<const std::int64_t> action_ids, IsChosen is_chosen);
  template <class IsChosen>
  void step_all(std::span<const std::int64_t> action_ids, const EnvStep& out, const Poll& poll,
                IsChosen is_chosen);
  template <class Advance>
  void advance_all(const EnvStep& out, const Poll& poll, Advance advance);
  void play_batched_opponents(const EnvStep& out, const Poll& poll);
  void step_without_bots(int first, int end, const EnvStep& out);
  void observe(int index, const EnvStep& out) const;
  void observe(int first, int end, const EnvStep& out) const;
  void check_started() const;
  void check_shapes(const EnvStep& out) const;
  void check_rows(const char* name, std::size_t size, int row_size) const;
  [[noreturn]] void refuse(int index, std::int64_t action_id) const;

  void begin_game(int index, ActionMix& scratch);
  void move(int index, Action action, const EnvStep& out, ActionMix& scratch);
  void report(int index, const Result& result, const EnvStep& out) const;
  void owe(Game& game, const Result& result) const;
  Result play(int index, Action action);
  void log_round(int index, Action call);
  void trim_log(int index);
  /// The table after these moves of a game. Throws InputError unless they are legal.
  [[nodiscard]] Table replayed(const Game& game, std::span<const std::uint16_t> moves) const;
  Result play_opponents(int index, ActionMix& scratch);
  /// Which of the opponents is to move.
  [[nodiscard]] int opponent_at(const Game& game) const;

  Match match_;
  std::optional<Round> round_;  ///< If set, a game ends with its first challenge.
  EnvOptions options_;
  Observer observer_;
  std::vector<const BatchedBot*> batched_;  ///< As the opponents, or null.
  std::vector<Action> actions_;             ///< By id.
  std::vector<Game> games_;                 ///< Empty before the first reset.
  std::vector<Game> backup_;
  /// Two for each environment, so that a new game leaves the log of its backup alone.
  std::vector<std::array<Log, 2>> logs_;
  bool opponents_read_past_ = false;
  std::vector<CheckedMove> checked_;
};

}  // namespace dudo
