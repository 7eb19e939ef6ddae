#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "dudo/strategy/strategy.hpp"

namespace dudo::cfr {

/// A regret and a weight in the average for every action of every information set. The histories
/// lie depth first, each with a block of cells by action and hand, so the tree takes no memory.
class FullTree {
 public:
  struct History {
    Spot spot = kStart;
    Player mover = Player::kOpener;
    std::size_t first_cell = 0;
  };

  /// Throws TooLargeError before it allocates.
  FullTree(const Round& round, std::uint64_t memory_limit);

  [[nodiscard]] const Round& round() const { return round_; }
  [[nodiscard]] std::size_t hands(History at) const { return round_.hands(at.mover).size(); }
  /// The actions are these, and then the challenge.
  [[nodiscard]] std::span<const Spots::Move> moves(History at) const {
    return round_.spots().moves(at.spot);
  }
  [[nodiscard]] std::size_t actions(History at) const {
    return moves(at).size() + (at.spot == kStart ? 0 : 1);
  }
  [[nodiscard]] History after(History at, std::size_t move) const;

  [[nodiscard]] std::span<double> regrets(History at) { return block(std::span(regrets_), at); }
  [[nodiscard]] std::span<double> weights(History at) { return block(std::span(weights_), at); }

  /// Regret matching for one hand: `mix[action * stride]` is its share of the positive cells.
  void normalize(std::span<const double> cells, History at, std::size_t hand, double* mix,
                 std::size_t stride) const;

  [[nodiscard]] Strategy average() const;

 private:
  template <class Cell>
  [[nodiscard]] std::span<Cell> block(std::span<Cell> cells, History at) const {
    return cells.subspan(at.first_cell, actions(at) * hands(at));
  }
  void write_average(History at, Player owner, TreeBuilder& builder) const;

  Round round_;
  std::vector<std::array<double, 2>> cells_from_;  // By spot and mover: those of its subtree.
  std::vector<double> regrets_;
  std::vector<double> weights_;
};

}  // namespace dudo::cfr
