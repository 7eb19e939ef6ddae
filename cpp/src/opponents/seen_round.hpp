#pragma once

#include <vector>

#include "opponents/table_model.hpp"

namespace dudo {

/// One seat's moves in a finished round, and the hands that it may have made them with.
class SeenRound {
 public:
  /// For a round whose hands are listed, and whose match outlives this. `reading` is the table's at
  /// its start.
  SeenRound(const FinishedRound& round, Seat seat, const TableModel& model,
            const TableReading& reading);

  [[nodiscard]] bool empty() const { return moves_.empty(); }

  /// The chance of these moves from one who makes a share of their moves as the expert, and the
  /// rest as `naive`. `play` is scratch.
  [[nodiscard]] double likelihood(const NaivePlayer& naive, float expert_moves,
                                  network::HandPlay& play) const;

 private:
  struct Move {
    Position position;
    network::Menu menu;
    int choice;
    std::vector<float> by_expert;  ///< For each of `hands_`.
  };

  const network::HandTable* table_;
  std::vector<int> hands_;       ///< Their places in the table.
  std::vector<double> weights_;  ///< Their chances, by what was shown and how the call turned out.
  std::vector<Move> moves_;
};

}  // namespace dudo
