#pragma once

#include <cstddef>

#include "network/hand_table.hpp"
#include "network/menu.hpp"

namespace dudo::network {

/// How the player to move plays every hand.
struct HandPlay {
  /// Makes room for a position whose hands are listed.
  void offer(const Position& position) {
    hands = &HandTable::of(position.rules(), position.dice(position.player()));
    menu = Menu(position);
    if (chances.size() < cells()) chances.resize(cells());
  }

  [[nodiscard]] std::size_t cells() const { return start_of(menu.size()); }
  [[nodiscard]] std::size_t start_of(int choice) const {
    return static_cast<std::size_t>(choice) * hands->width();
  }
  /// Each hand's chance of a choice.
  [[nodiscard]] const float* row(int choice) const { return &chances[start_of(choice)]; }

  /// Scales each hand's chances to add up to 1, without those under `least` times its largest.
  void normalise(float least = 0) {
    DUDO_KERNELS(hand_play).normalise(chances.data(), menu.size(), hands->width(), least);
  }

  const HandTable* hands = nullptr;
  Menu menu;
  Floats chances;  ///< A row for each choice, and perhaps room to spare.
};

}  // namespace dudo::network
