#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/position.hpp"

namespace dudo {

/// Where each part of an observation starts. A seat in it is counted on from the viewer's.
struct ObservationLayout {
  static constexpr int kVersion = 1;

  explicit ObservationLayout(const Match& match);

  int hand = 0;    ///< For each face, how many of the viewer's dice show it.
  int dice;        ///< For each seat, how many dice it has.
  int seat;        ///< The viewer's own seat, counted from seat 0.
  int opener;      ///< Who opened the round.
  int palifico;    ///< 1 in a palifico round.
  int last_claim;  ///< Its quantity and its face, or two zeros.
  int claims;      ///< For each claim by action id, 1 + the seat that made it this round, or 0.
  int size;
};

/// Turns what a player knows into arrays whose shape stays the same throughout a match.
class Observer {
 public:
  explicit Observer(const Match& match);

  [[nodiscard]] const ObservationLayout& layout() const { return layout_; }

  /// Throws InputError unless the view's seats, faces and dice fit the layout.
  void validate(const View& view) const;

  /// Fills in an observation of `layout().size` bytes that starts as all zeros.
  void write_observation(const View& view, std::uint8_t* observation) const;

  /// Sets an entry for each action id: whether the player to move may play it.
  void write_mask(const Position& position, std::span<bool> mask) const;

  /// One entry of that mask, for an id up to calza's.
  [[nodiscard]] bool allows(const Position& position, int id) const {
    if (!is_plain(position) || id >= row_size_) {
      return position.is_legal(Action::from_id(ids_, id));
    }
    return heights_at(position)[id] > height_of_last(position);
  }

 private:
  /// Rungs are compared as bytes, by their height above the start of the last claim's band. The
  /// first band holds just `kNoRung`.
  static constexpr unsigned kBand = 64;
  static std::int8_t height_of_last(const Position& position) {
    return static_cast<std::int8_t>((position.last_rung() + kBand) % kBand);
  }
  [[nodiscard]] const std::int8_t* heights_at(const Position& position) const {
    return &heights_[row(position.total_dice(), (position.last_rung() + kBand) / kBand)];
  }
  [[nodiscard]] std::size_t row(int total_dice, unsigned band) const {
    return static_cast<std::size_t>((band * ids_.starting_dice) + total_dice - 1) * row_size_;
  }
  /// Whether every claim above the last may be made, so that a row of `heights_` gives the mask.
  [[nodiscard]] bool is_plain(const Position& position) const {
    return !is_strict_ && !position.palifico() && position.end_rung() != 0;
  }

  Match match_;
  ActionIds ids_;
  ObservationLayout layout_;
  bool is_strict_;
  int row_size_;  ///< The claims and the challenge.
  /// In each row, the height of each action by id, kept from 0 to `kBand`. One that is never legal
  /// there has 0, and the challenge is above every claim.
  std::vector<std::int8_t> heights_;
};

}  // namespace dudo
