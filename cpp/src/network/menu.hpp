#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "dudo/game/position.hpp"

namespace dudo::network {

/// The quantities on offer on a face: the lowest legal one, then a run around the expected count.
inline constexpr int kSlots = 7;

/// The network has this many outputs for each face: a score for each slot, and the critic's value
/// of each slot if that claim is false, exact or has dice to spare. The face of the last claim also
/// scores the two calls.
inline constexpr int kOutputs = 32;
inline constexpr int kChallengeOutput = kSlots;
inline constexpr int kCalzaOutput = (2 * kSlots) + 1;

/// How far after a claim's score its value is, given the dice that count toward it.
constexpr int value_offset(Claim claim, int count) {
  const int truth = (count >= claim.quantity ? 1 : 0) + (count > claim.quantity ? 1 : 0);
  return (kSlots + 1) * (1 + truth);
}

/// Room for every choice, rounded up for the kernels.
inline constexpr int kMaxChoices = 96;
static_assert(kMaxChoices >= (kMaxFaces * kSlots) + 2);

/// A number for each choice of a menu.
using ByChoice = std::array<float, kMaxChoices>;

/// The lowest legal quantity on each face, from face 1 on, or 0 where no claim is legal.
std::array<int, kMaxFaces> lowest_quantities(const Position& position);

/// The actions that a network chooses among. They are relative, so one network serves every table.
class Menu {
 public:
  /// The claims on one face.
  struct Offer {
    int slots;   ///< 0 if no claim on the face is legal.
    int lowest;  ///< The quantity of slot 0.
    int run;     ///< The quantity of slot 1.

    [[nodiscard]] int quantity(int slot) const { return slot == 0 ? lowest : run + slot - 1; }
  };

  struct Choice {
    std::uint8_t row;  ///< The face, from 0.
    std::uint8_t output;
  };

  explicit Menu(const View& view);

  [[nodiscard]] const Offer& offer(Face face) const { return offers_[number(face) - 1]; }
  /// The claims, then any calls.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Choice choice(int index) const { return choices_[index]; }
  [[nodiscard]] Action action(int index) const {
    const auto [row, output] = choices_[index];
    if (output >= kSlots) return output == kChallengeOutput ? Action::challenge() : Action::calza();
    return Claim{.quantity = offers_[row].quantity(output), .face = face_of(row + 1)};
  }

  /// The softmax of the choices' scores, given outputs whose faces are `stride` apart.
  [[nodiscard]] ByChoice probabilities(const float* outputs, int stride) const;

 private:
  int size_ = 0;
  std::array<Offer, kMaxFaces> offers_{};
  std::array<Choice, kMaxChoices> choices_{};
};

/// Turns the first `count` scores into probabilities. There is room after them up to a multiple of
/// 16. Unlike the C library's `exp`, it gives the same bits on every platform.
void softmax(std::span<float> scores, int count);

}  // namespace dudo::network
