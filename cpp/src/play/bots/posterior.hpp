#pragma once

#include <array>

#include "dudo/game/rules.hpp"
#include "ranges/by_count.hpp"

namespace dudo {

/// What is known of one hidden hand, when each piece of evidence depends only on how many of its
/// dice count toward one face. The posterior is then exact without listing the hands: given the
/// number of wilds, it is a product over the faces.
class Posterior {
 public:
  void reset(const Rules& rules, int dice);

  /// Weighs each hand by `likelihood[its count toward face]`. Some weight must be positive.
  void observe(Face face, const ByCount& likelihood);

  /// From here on, a count is of the dice that show the face itself.
  void cancel_wild();

  /// Turns the evidence into distributions. Call it once, after the last `observe`.
  void infer();

  /// The distribution of the count toward `face`.
  [[nodiscard]] const ByCount& counts(Face face) const { return by_face_[number(face) - 1]; }

 private:
  using ByFace = std::array<ByCount, kMaxFaces>;

  void add_hands_with(int wilds, ByFace& sums) const;

  const Rules* rules_;
  int dice_;
  bool informed_;
  bool cancelled_;
  ByFace by_face_;        ///< Likelihoods before `infer`, and distributions after it.
  ByFace without_wilds_;  ///< Likelihoods from after `cancel_wild`.
};

}  // namespace dudo
