#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/multiway_round.hpp"
#include "kernels/multiway.hpp"
#include "kernels/pricing.hpp"
#include "support/aligned.hpp"

namespace dudo::multiway {

using kernels::CountTable;

/// For each seat, its range by count under each tally.
using Sums = std::array<const CountTable*, kMaxMultiwayPlayers>;

/// A round as the kernels take it.
class KernelTables {
 public:
  /// Openings below `floor` are passes.
  KernelTables(const MultiwayRound& round, int floor);
  KernelTables(const KernelTables&) = delete;
  KernelTables& operator=(const KernelTables&) = delete;

  [[nodiscard]] const MultiwayRound& round() const { return round_; }
  [[nodiscard]] int floor() const { return floor_; }
  [[nodiscard]] Seat next(Seat seat) const { return seat + 1 == players_ ? 0 : seat + 1; }
  [[nodiscard]] Seat previous(Seat seat) const { return (seat == 0 ? players_ : seat) - 1; }
  /// The moves that the tree may have after one on `rung`, which led to `spot`.
  [[nodiscard]] std::span<const Spots::Move> moves(Rung rung, Spot spot) const;
  /// The root's first moves.
  [[nodiscard]] std::vector<Spots::Move> passes() const;
  [[nodiscard]] int tally(Spot spot) const { return tally_[spot]; }
  [[nodiscard]] int tallies() const { return tallies_; }
  [[nodiscard]] unsigned tally_bit(Spot spot) const { return 1U << tally(spot); }
  [[nodiscard]] unsigned every_tally_bit() const { return (1U << tallies_) - 1; }
  [[nodiscard]] const kernels::Side& side(Seat seat) const { return seats_[seat].side; }
  /// The length of a row over a seat's hands.
  [[nodiscard]] std::size_t width(Seat seat) const { return side(seat).padded_hands; }
  [[nodiscard]] std::size_t widest() const;
  [[nodiscard]] const float* odds(Seat seat) const { return seats_[seat].odds.data(); }
  /// Before anyone has claimed.
  [[nodiscard]] const Sums& priors() const { return priors_; }

  /// Adds to `table` what `seat` earns, by its own count, if the round ends at a spot to which
  /// `mover` led. After a pass, the others' payoffs lean against the opener.
  void add_showdown(Seat seat, Seat mover, Spot spot, const Sums& sums, bool passed,
                    CountTable& table) const {
    const Own& own = seats_[seat];
    Sums others;
    for (Seat at = 0; at + 1 < players_; ++at)
      others[at] = sums[at < seat ? at : at + 1] + tally(spot);
    kernels.showdown(own.payoffs[passed ? 1 : 0][(mover * spots_) + spot], total_slots_,
                     others.data(), own.others_dice.data(), players_ - 1, table);
  }

  const kernels::MultiwayKernels& kernels = DUDO_KERNELS(multiway);
  const kernels::PricingKernels& lookups = DUDO_KERNELS(pricing);

 private:
  struct Own {
    std::vector<std::int32_t> count_by_tally;
    kernels::Side side{};
    Floats odds;
    std::vector<CountTable> prior;
    std::vector<int> others_dice;
    /// By whether the opener passed, and then by mover and spot.
    std::array<std::vector<kernels::TotalTable>, 2> payoffs;
  };

  void tabulate_hands(Seat seat);
  void tabulate_payoffs(Seat seat);

  MultiwayRound round_;
  int floor_;
  int players_;
  int spots_;
  int tallies_;
  int total_slots_;
  std::vector<std::uint8_t> tally_;  // By spot.
  std::vector<Own> seats_;
  Sums priors_{};
};

}  // namespace dudo::multiway
