#pragma once

#include <array>
#include <span>

#include "opponents/naive_player.hpp"

namespace dudo {

/// What the finished rounds say of a seat, as far as `master` acts on it.
struct SeatReading {
  /// It always allows for an expert who is only acting.
  static constexpr float kMostLean = 0.95F;
  /// The `adapt` at which a lean may be that large. At 1 it stays under a half, as an expert who
  /// acts naive wins far more from anything larger than the truly naive lose.
  static constexpr float kMostAdapt = 2;

  friend bool operator==(const SeatReading&, const SeatReading&) = default;

  /// The chance that it gives the seat of being naive. It is 0 until the evidence favours that.
  float lean = 0;
  Habits habits{};  ///< Those that the seat has if it is naive.
};
using TableReading = std::array<SeatReading, kMaxPlayers>;

/// The odds that a seat is an expert, or each of a fixed set of naive kinds of player.
class KindOdds {
 public:
  static constexpr int kNaiveKinds = 48;
  /// No real player is one of the kinds, so each kind strays: into what an expert would do, and
  /// into any choice at all.
  static constexpr float kExpertMoves = 0.2F;
  static constexpr float kAnyMove = 0.001F;
  static std::span<const NaivePlayer, kNaiveKinds> naive_kinds();

  KindOdds();
  /// The odds must add up to 1.
  KindOdds(float expert, std::span<const float, kNaiveKinds> naive);

  /// Bayes' rule on a choice that the seat made with a known hand, and an expert makes with the
  /// chance `by_expert`.
  void observe(const Position& position, const network::Menu& menu, Hand hand, int choice,
               float by_expert);
  /// Allows for the chance that the seat now plays in another way.
  void end_round();

  [[nodiscard]] float expert() const { return expert_; }
  [[nodiscard]] std::span<const float, kNaiveKinds> naive() const { return naive_; }
  /// The mean habits of the naive kinds, made as vague as a mixture of them is.
  [[nodiscard]] Habits habits() const;
  /// `adapt` scales the largest lean.
  [[nodiscard]] SeatReading reading(float adapt) const;

 private:
  float expert_;
  std::array<float, kNaiveKinds> naive_{};
};

}  // namespace dudo
