#pragma once

#include <algorithm>
#include <array>
#include <deque>

#include "multiway/node.hpp"

namespace dudo::multiway {

/// Rows to work in at each depth. They stay where they are while deeper ones are used.
class Scratch {
 public:
  float* at(int depth, std::size_t size) {
    while (std::ssize(levels_) <= depth) levels_.emplace_back();
    Floats& level = levels_[depth];
    if (level.size() < size) level.resize(size);
    return level.data();
  }

 private:
  std::vector<Floats> levels_;
};

/// What a seat's hands earn, weighted by the others' reach. Showdowns add up as tables by count,
/// and meet the row of hands only once.
class HandValues {
 public:
  HandValues(const KernelTables& tables, Seat seat, float* row)
      : tables_(tables), seat_(seat), row_(row) {
    std::fill_n(row, tables.width(seat), 0);
  }

  [[nodiscard]] float* row() const { return row_; }

  /// The round ends at a spot to which `mover` led.
  void add_showdown(Seat mover, Spot spot, const Place& place) {
    const int tally = tables_.tally(spot);
    if ((tallies_ & (1U << tally)) == 0) endings_[tally] = {};
    tallies_ |= 1U << tally;
    tables_.add_showdown(seat_, mover, spot, place.sums, place.passed, endings_[tally]);
  }
  void finish() {
    tables_.lookups.add_tables(tables_.side(seat_), endings_.data(), tallies_, row_);
  }

 private:
  const KernelTables& tables_;
  Seat seat_;
  float* row_;
  unsigned tallies_ = 0;
  std::array<CountTable, kernels::kMostTallies> endings_;
};

/// One seat's walk of the nodes that the others reach. `Self::own_turn` decides for the seat.
template <class Self>
class Walk {
  friend Self;

  Walk(const KernelTables& tables, Seat seat)
      : tables_(tables), side_(tables.side(seat)), width_(tables.width(seat)), seat_(seat) {}

  /// Adds what the seat earns from `node` on.
  void visit(Node& node, const Place& place, HandValues& hand_values) {
    if (place.mover == seat_) {
      self().own_turn(node, place, hand_values);
      return;
    }
    const Seat claimant = tables_.previous(place.mover);
    if (node.children.empty()) {
      hand_values.add_showdown(claimant, node.spot, place);
      return;
    }
    if (node.challenging > 0) {
      Place challenging = place;
      challenging.sums[place.mover] = node.sums.data();
      hand_values.add_showdown(claimant, node.spot, challenging);
    }
    for (int child = 0; child < std::ssize(node.children); ++child) {
      if (node.children[child].mass == 0) continue;
      self().visit(node.children[child], place.after(tables_, node, child), hand_values);
    }
  }

  /// Sets `row` to what the seat earns by one action at its own turn.
  void value_action(Node& node, const Place& place, int action, float* row) {
    HandValues hand_values(tables_, seat_, row);
    if (const int child = action - node.first_move(); child >= 0) {
      self().visit(node.children[child], place.after(tables_, node, child), hand_values);
    } else {
      hand_values.add_showdown(tables_.previous(seat_), node.spot, place);
    }
    hand_values.finish();
  }

  const KernelTables& tables_;
  const kernels::Side& side_;
  const std::size_t width_;
  const Seat seat_;

  Self& self() { return static_cast<Self&>(*this); }
};

}  // namespace dudo::multiway
