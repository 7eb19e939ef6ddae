#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "audit/tree.hpp"
#include "dudo/support/limits.hpp"
#include "ranges/by_count.hpp"

namespace dudo::auditing {

/// The bounds, and between them a guess that steers the search for a better lower bound.
enum Side : std::uint8_t { kLower, kUpper, kGuess };
inline constexpr std::array kSides{kLower, kUpper, kGuess};

enum class Calling : std::uint8_t { kChallenge, kCalza, kCalzaOutOfTurn };

/// A call, with the weights by count of all the agent's seats together.
struct Ending {
  /// `decider` replaces the range of the seat that decides in the turn's branches.
  Ending(const Turn& turn, MadeClaim made, Calling kind, std::span<const double> decider);
  /// When the exploiter calls at the turn itself.
  Ending(const Turn& turn, Calling kind);
  /// A row of a branch's masses: the agent's call, or the exploiter's challenge of its reply.
  Ending(const Turn& turn, const Branch& branch, std::size_t row);

  MadeClaim claim;
  Calling calling;
  int slots;
  std::array<double, (kMaxPlayers * kMaxDice) + 1> masses;
};

/// Bounds on what each way to end a round is worth to the exploiter.
class PayoffBounds {
 public:
  /// `seat` is the exploiter's, which holds `dice`.
  PayoffBounds(const Position& start, Seat seat, int dice);

  /// Every call, by its claimant and by how far the claim is from the count.
  [[nodiscard]] std::span<const Call> calls() const { return calls_; }
  /// Where in `calls()` an ending is, if so many dice count.
  [[nodiscard]] std::size_t index(const Ending& ending, int count = 0) const;

  /// Takes bounds for each of `calls()`, and says whether any has changed.
  bool set(std::span<const Bounds> worth);

  /// A guess is made with the lower payoffs.
  [[nodiscard]] double payoff(Side side, std::size_t call) const {
    return payoffs_[side % 2][call];
  }
  [[nodiscard]] double worst(Side side) const { return ranges_[side % 2].lower; }
  [[nodiscard]] double best(Side side) const { return ranges_[side % 2].upper; }
  [[nodiscard]] double spread(Side side) const { return best(side) - worst(side); }

  /// What each count of the exploiter's earns, times the weight of the ending.
  [[nodiscard]] ByCount by_count(Side side, const Ending& ending) const;

 private:
  const kernels::ShowdownKernels& kernels_ = DUDO_KERNELS(showdown);
  const Ladder& ladder_;
  int players_;
  int total_dice_;
  int own_slots_;
  std::vector<Call> calls_;
  std::array<std::vector<double>, 2> payoffs_;  // Padded for the kernels.
  std::array<Bounds, 2> ranges_{};
};

}  // namespace dudo::auditing
