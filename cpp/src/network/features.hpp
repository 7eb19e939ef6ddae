#pragma once

#include <array>
#include <span>

#include "dudo/game/position.hpp"
#include "kernels/network.hpp"
#include "network/menu.hpp"

namespace dudo::network {

/// Names the meaning of a network's inputs and outputs. Raise it when they or the menu change.
inline constexpr int kFeatureVersion = 2;

/// How many inputs describe one face, and how many the table.
int face_inputs();
int table_inputs();

/// A view as a network sees it: a sparse vector for each face, and one for the table.
class Features {
 public:
  /// An insider is told that every other seat plays this network. Only training seats one.
  explicit Features(const View& view, bool insider = false);

  [[nodiscard]] const Menu& menu() const { return menu_; }
  [[nodiscard]] int faces() const { return faces_; }
  /// The face of the last claim, from 0, or -1 before the opening.
  [[nodiscard]] int claimed_row() const { return claimed_row_; }
  [[nodiscard]] std::span<const kernels::Term> face(int row) const {
    return std::span(terms_).subspan(starts_[row], starts_[row + 1] - starts_[row]);
  }
  [[nodiscard]] std::span<const kernels::Term> table() const { return face(faces_); }

  /// Older claims than these are forgotten.
  static constexpr int kClaimsSeen = 16;

 private:
  static constexpr int kMaxTerms = (kMaxFaces * 20) + (kClaimsSeen * 8) + 48;

  Menu menu_;
  int faces_;
  int claimed_row_;
  std::array<int, kMaxFaces + 2> starts_{};
  std::array<kernels::Term, kMaxTerms> terms_;
};

}  // namespace dudo::network
