#pragma once

// What to do in a position. Each move has two values: against experts, and against the table as its
// claims and its finished rounds show it.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "dudo/game/bot.hpp"
#include "dudo/match/solution.hpp"

namespace dudo {

/// What is known of a seat before the match. By default, nothing.
struct Opponent {
  bool perfect = false;
  std::shared_ptr<const Bot> bot = nullptr;
  /// The chance that it does not play as that bot or as an expert after all, from 1e-6 to 1.
  double doubt = 0.002;
};

/// What a seat's claims suggest about its hand.
struct Reading {
  /// Those of `Hands`, in its order, or a sample of rolls where those are too many.
  std::vector<Hand> hands;
  std::vector<double> weights;
  std::vector<double> expected;  ///< How many of its dice count toward each face, on average.
};

/// An action, or nothing for a seat that lets the player to move go on.
using Move = std::optional<Action>;

enum class MoveKind : std::uint8_t { kWait, kChallenge, kCalza, kBlind, kProved, kBluff, kClaim };

/// The figures are against the table as it is read, but for `expert_win`.
struct MoveAdvice {
  Move move;
  MoveKind kind = MoveKind::kWait;
  double share = 0;       ///< How often to play it.
  double odds = 0;        ///< That a claim is true, or a call right.
  double win = 0;         ///< The chance to win the match.
  double expert_win = 0;  ///< The same against experts.
  double loss = 0;        ///< The chance to lose dice in this round.
  double challenged = 0;  ///< That the next player challenges at once.
  double comes_back = 0;  ///< That this seat has to move again in this round.
  double told = 1;        ///< The part of this seat's range that a blind claim moves.
  /// The smaller of its two losses against the advice, beyond the estimates' errors.
  double given_up = 0;
  bool provable_blunder = false;  ///< The hand alone shows it to be wrong.
};

/// Where the mix comes from. Only the first is certified.
enum class AdviceSource : std::uint8_t { kEquilibrium, kSearch, kMaster };

/// Why a mix is not certified.
enum class Uncertified : std::uint8_t {
  kNo,
  kManyPlayers,
  kUnsolvable,
  kNoSolution,
  kTooRough,
  kNotCovered,
  kRareLine,
  kAllAlike,       ///< Against an expert no move matters, and the table's reading chose.
  kKnownOpponent,  ///< Another move does better against the opponent that was named.
};

struct Advice {
  AdviceSource source = AdviceSource::kMaster;
  Uncertified uncertified = Uncertified::kNo;
  double exploitability = 0;  ///< Of a certified mix's strategy, from this round's start on.
  /// Those worth a look: the mix from its likeliest on, and then the others from their best on.
  std::vector<MoveAdvice> moves;
  std::optional<MoveAdvice> played;  ///< For `AdviceOptions::played`.
  double win = 0;                    ///< The chance to win the match with the mix.
  std::optional<double> claim_odds;  ///< That the last claim is true.
  std::vector<Reading> readings;     ///< By seat. One that is out has no hands.
};

struct AdviceOptions {
  std::vector<Opponent> opponents = {};  ///< One for each seat, or none. The view's own is ignored.
  std::optional<Action> played = {};     ///< One to judge. It changes nothing else of the advice.
  std::uint64_t seed = 0;                ///< For the lines that are sampled.
};

/// Gives advice under one set of rules. It keeps the strategies that it has unpacked and what it
/// has learned from each past, so keep it for a whole match. Any number of threads may use it.
class Coach {
 public:
  /// The exploitability up to which a solved state is used. At 0.2 one plays about as well as a
  /// network. The margin is for grades, which turn on a few points.
  static constexpr double kPlayable = 0.05;

  /// With no solution.
  explicit Coach(const Rules& rules);
  explicit Coach(const MatchSolution& match);
  /// The round's payoffs stand for the match.
  explicit Coach(const Solution& round);

  /// The same view and options always get the same advice. Throws InputError if the view's seat has
  /// no move to make or its rules are not the coach's, and IllegalMoveError.
  [[nodiscard]] Advice advise(const View& view, const AdviceOptions& options = {},
                              const Poll& poll = {}) const;

  /// The advice's readings alone, which are the same for every hand that looks on.
  [[nodiscard]] std::vector<Reading> read(const View& view, const Poll& poll = {}) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace dudo
