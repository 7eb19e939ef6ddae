#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/position.hpp"
#include "kernels/hand_play.hpp"
#include "support/aligned.hpp"

namespace dudo::network {

/// A number for each count that a hand may have of one face.
using ByOwnCount = std::array<float, kernels::kCountTerms>;
/// A number for each of 16 lanes, which are faces or seats.
using Lanes = std::array<float, kernels::kHandBlock>;
/// The same for each count.
using CountLanes = std::array<Lanes, kernels::kCountTerms>;

/// Every hand of some dice, in the order of `Hands`, laid out for the kernels. A row has a number
/// for each hand, and is padded to `width()`.
class HandTable {
 public:
  static constexpr int kMaxWidth = 800;

  /// Whether the hands are few enough: those of at most 7 dice that fit in `kMaxWidth`.
  static bool lists(int faces, int dice);
  /// Whether that holds for every seat.
  static bool lists(const Position& position);
  /// The shared table of listed hands, which count as these rules say.
  static const HandTable& of(const Rules& rules, int dice);

  HandTable(const Rules& rules, int dice);

  [[nodiscard]] int dice() const { return dice_; }
  [[nodiscard]] int faces() const { return faces_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] std::span<const Hand> hands() const { return hands_; }
  [[nodiscard]] int index(Hand hand) const;
  /// The chance to roll each hand.
  [[nodiscard]] const Floats& odds() const { return odds_; }
  /// And each count of each face.
  [[nodiscard]] const CountLanes& count_odds() const { return count_odds_; }

  /// Writes a row for each of `terms`, which is a function of the count of its one of `rows`.
  void expand(std::span<const kernels::Terms> terms, const std::uint8_t* rows, float* out,
              std::span<const float> traits = {}) const;
  /// Scales the row `out` by `keep`, and adds a function of the count of each face from `first` on.
  void add_lookups(std::span<const kernels::Terms> terms, int first, float keep, float* out) const;

  /// Sums each of some rows by the count of one face. The sums of a row are `stride` apart.
  void sum_by_count(const float* rows, int count, int face_row, float* sums, int stride) const;
  /// Sums a row by the count of each face, which is a lane.
  void sum_by_counts(const float* row, CountLanes& sums) const;
  /// The product of `row` with each of some rows.
  void products(const float* row, const float* rows, int count, float* out) const;
  [[nodiscard]] float product(const float* left, const float* right) const {
    float found = 0;
    products(left, right, 1, &found);
    return found;
  }
  [[nodiscard]] float sum(const float* row) const { return product(row, ones_.data()); }

 private:
  int dice_;
  int faces_;
  int width_;
  std::vector<Hand> hands_;
  std::vector<int> by_bits_;  ///< The hands' indexes, in the order of their bits.
  Floats odds_;
  Floats ones_;
  CountLanes count_odds_{};
  std::vector<std::int32_t, AlignedAllocator<std::int32_t>> counts_;  ///< A row for each face.
  Floats has_count_;  ///< A row of 0 or 1 for each count and face.
};

}  // namespace dudo::network
