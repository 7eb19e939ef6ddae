#pragma once

#include <array>
#include <cstdint>

#include "dudo/game/position.hpp"

namespace dudo::network {

/// The quantities on offer on a face: the lowest legal one, then a run around the expected count.
inline constexpr int kSlots = 7;
/// The calls belong to the face of the last claim.
inline constexpr int kChallengeSlot = kSlots;
inline constexpr int kCalzaSlot = kSlots + 1;

/// Room for every choice, rounded up for the kernels.
inline constexpr int kMaxChoices = 96;
static_assert(kMaxChoices >= (kMaxFaces * kSlots) + 2);

/// A number for each choice of a menu.
using ByChoice = std::array<float, kMaxChoices>;

/// The actions that a network chooses among. They are relative, so one network serves every table.
class Menu {
 public:
  /// The claims on one face.
  struct Offer {
    int first;   ///< The choice of slot 0.
    int slots;   ///< 0 if no claim on the face is legal.
    int lowest;  ///< The quantity of slot 0.
    int run;     ///< The quantity of slot 1.

    [[nodiscard]] int quantity(int slot) const { return slot == 0 ? lowest : run + slot - 1; }
  };

  struct Choice {
    int row;  ///< The face, from 0.
    int slot;
  };

  Menu() = default;
  explicit Menu(const Position& position);
  /// For one hand, which leaves out a challenge that is a blunder.
  explicit Menu(const View& view);

  [[nodiscard]] const Offer& offer(Face face) const { return offers_[number(face) - 1]; }
  /// The raises, then any calls.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int raises() const { return raises_; }
  /// The face of the last claim, from 0, or -1 before the opening.
  [[nodiscard]] int claimed_row() const { return claimed_row_; }
  [[nodiscard]] Choice choice(int index) const { return {rows_[index], slots_[index]}; }
  /// Each choice's row.
  [[nodiscard]] const std::uint8_t* rows() const { return rows_.data(); }
  [[nodiscard]] Action action(int index) const {
    const auto [row, slot] = choice(index);
    if (slot >= kSlots) return slot == kChallengeSlot ? Action::challenge() : Action::calza();
    return Claim{.quantity = offers_[row].quantity(slot), .face = face_of(row + 1)};
  }
  /// The choice that stands for a legal action: the highest on its face that is no higher.
  [[nodiscard]] int nearest(Action action) const;

  /// Whether the hand proves both the last claim and some raise.
  [[nodiscard]] bool challenge_is_blunder(const View& view) const;

 private:
  void add(int row, int slot);

  int size_ = 0;
  int raises_ = 0;
  int claimed_row_ = -1;
  std::array<Offer, kMaxFaces> offers_{};
  std::array<std::uint8_t, kMaxChoices> rows_{};
  std::array<std::uint8_t, kMaxChoices> slots_{};
};

}  // namespace dudo::network
