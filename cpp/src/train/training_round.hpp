#pragma once

// The rounds that training on ranges learns from.

#include <array>
#include <vector>

#include "opponents/kind_odds.hpp"
#include "train/update.hpp"

namespace dudo::train {

/// Naive players, each watched for a few rounds of some of these matches.
std::vector<NaiveOpponent> naive_opponents(std::span<const Match> matches, Random random);

/// A round, how its seats are read, and who really sits in them.
///
/// In self-play a seat is naive with the chance that it is read so, and otherwise the network plays
/// it and knows how it is read. So the network learns an equilibrium of the game in which that is
/// common knowledge: it leans on the naive only as far as an expert who is taken for one allows.
struct TrainingRound {
  /// Draws one of the plan's matches, and any of its rounds whose hands are listed.
  static TrainingRound draw(const UpdateInputs& update, Random& random);

  [[nodiscard]] bool learns(Seat seat) const { return (learners & seat_bit(seat)) != 0; }

  Position start;
  int rounds_in_match = 0;
  TableReading reading{};
  Seats learners = 0;
  /// This learner often strays from its policy and the others seldom, as beside an exploiter.
  Seat explorer = kNoSeat;
  /// Every other seat has a naive player, or else the plan's opponent. That is null where it is
  /// the expert, whose play is known already.
  std::array<const NaivePlayer*, kMaxPlayers> naive{};
  const Bot* opponent = nullptr;
};

}  // namespace dudo::train
