#pragma once

#include <span>

#include "network/hand_play.hpp"
#include "network/range_features.hpp"
#include "opponents/kind_odds.hpp"

namespace dudo {

/// What the claims of a round suggest to someone who sees no dice. Each seat has two ranges, which
/// add up to 1 together: its hands if it is an expert, and if it is naive.
class PublicBelief {
 public:
  /// At the start of a round whose hands are listed.
  void start(const Position& position, const TableReading& reading);
  /// Bayes' rule on a claim at `position`, where an expert plays as `expert`. `naive` is scratch.
  void observe(const Position& position, Claim claim, const network::HandPlay& expert,
               network::HandPlay& naive);

  [[nodiscard]] const TableReading& reading() const { return reading_; }
  [[nodiscard]] const network::SeatBeliefs& seats() const { return seats_; }
  /// Each is a row over the seat's `HandTable`.
  [[nodiscard]] const float* expert_range(Seat seat) const { return &ranges_[starts_[seat]]; }
  [[nodiscard]] const float* naive_range(Seat seat) const {
    return &ranges_[(starts_[seat] + starts_[seat + 1]) / 2];
  }

 private:
  void count(const Rules& rules, Seat seat, int dice);

  TableReading reading_{};
  network::SeatBeliefs seats_{};
  std::array<std::size_t, kMaxPlayers + 1> starts_{};
  Floats ranges_;
};

/// Multiplies a range by each hand's chance of a choice, and gives its new sum. No hand's weight
/// becomes 0, since anyone may do anything.
float narrow(float* range, const network::HandPlay& play, int choice);
/// Multiplies a range by a number.
void rescale(float* range, const network::HandTable& hands, float scale);

}  // namespace dudo
