#pragma once

#include <cstddef>

#include "dudo/lp/restricted_game.hpp"
#include "dudo/solve/best_response.hpp"
#include "dudo/solve/sequence_form.hpp"

namespace dudo {

class GrownGame : public RestrictedGame {
 public:
  using RestrictedGame::RestrictedGame;

  /// What the opener gains by a raise, summed over the rolls that give the two hands.
  [[nodiscard]] double gain(const Raise& raise) const;
  /// Likewise for an opening, over a forfeit that pays -1.
  [[nodiscard]] double opening_gain(const Sequence& opening) const;
  [[nodiscard]] double pinned_chance(const Sequence& pinned) const;

 private:
  [[nodiscard]] double rolls(std::size_t showdown) const;
};

}  // namespace dudo
