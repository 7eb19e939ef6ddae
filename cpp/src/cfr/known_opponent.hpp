#pragma once

#include <memory>
#include <vector>

#include "cfr/kernel_tables.hpp"
#include "dudo/strategy/policy.hpp"
#include "dudo/support/parallel.hpp"
#include "ranges/range.hpp"

namespace dudo::cfr {

/// An opponent whose play is given. It is far too large to write out, so it is asked only where
/// `player` leads, and its answers are kept.
class KnownOpponent {
 public:
  struct Claimant {
    std::uint32_t hand;
    float reach;  ///< With the odds of the hand.
    double probability;
  };

  struct History {
    History* parent;
    Spots::Move move;
    bool opponent_moves;
    float reach = 0;                    ///< The opponent's, over all hands.
    std::vector<Claimant> claimants{};  ///< At the root, and after the opponent's claim.
    /// By tally. After the opponent's claim, its reach by count. After the player's, what that
    /// claim gains over a challenge by own count, if the player then challenges any raise.
    std::vector<kernels::CountTable> tables{};
    std::vector<std::unique_ptr<History>> children{};  ///< The opponent's claims rise by rung.

    /// Null if there is none yet, or the opponent never makes that claim.
    [[nodiscard]] History* find(Rung rung) const;
  };

  KnownOpponent(const KernelTables& tables, Player player, Policy policy);

  [[nodiscard]] History& root() { return root_; }
  /// The history after one of the player's moves, with the opponent's answers to it.
  History& after(History& turn, Spots::Move move, const Poll& poll);
  /// Those of `History::tables`, for one of the player's hands.
  [[nodiscard]] float gain(const History& claim, int hand) const;

  /// The opponent's tree, wherever both it and the player's get with more than this chance.
  Tree tree_against(const Tree& own, double least_reach, const Poll& poll);

  [[nodiscard]] double bytes() const { return bytes_; }

 private:
  class Writer;

  void ask_at(History& turn, const Poll& poll);
  void sum_reach(History& claim) const;
  void find_gains(History& claim) const;

  const Round& round_;
  Player player_;
  kernels::Side side_;
  Policy policy_;
  History root_;
  double bytes_ = 0;
  std::size_t unpolled_ = 0;
};

}  // namespace dudo::cfr
