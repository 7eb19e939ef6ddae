#include "play/bots/posterior.hpp"

#include <algorithm>

#include "game/odds.hpp"

namespace dudo {
namespace {

/// No evidence rules a count out, so a long round can neither underflow nor contradict itself.
constexpr double kLeastLikelihood = 1e-12;

constexpr ByCount kInverseFactorials = [] {
  ByCount inverses{1};
  for (int n = 1; n <= kMaxDice; ++n) inverses[n] = inverses[n - 1] / n;
  return inverses;
}();

/// One coefficient of the product of two polynomials.
double coefficient(const ByCount& left, const ByCount& right, int degree) {
  double sum = 0;
  for (int i = 0; i <= degree; ++i) sum += left[i] * right[degree - i];
  return sum;
}

}  // namespace

void Posterior::reset(const Rules& rules, int dice) {
  rules_ = &rules;
  dice_ = dice;
  informed_ = false;
  cancelled_ = false;
  for (int face = 0; face < rules.faces; ++face) by_face_[face].fill(1);
}

void Posterior::cancel_wild() {
  cancelled_ = true;
  for (int face = 0; face < rules_->faces; ++face) without_wilds_[face].fill(1);
}

void Posterior::observe(Face face, const ByCount& likelihood) {
  ByFace& evidence = cancelled_ && face != rules_->wild ? without_wilds_ : by_face_;
  ByCount& weights = evidence[number(face) - 1];
  double largest = 0;
  for (int count = 0; count <= dice_; ++count) {
    weights[count] *= likelihood[count];
    largest = std::max(largest, weights[count]);
  }
  const double scale = 1 / largest;
  for (int count = 0; count <= dice_; ++count) {
    weights[count] = std::max(weights[count] * scale, kLeastLikelihood);
  }
  informed_ = true;
}

void Posterior::infer() {
  if (!informed_ && !cancelled_) {
    for (int face = 0; face < rules_->faces; ++face) {
      const Odds& odds = Odds::of(*rules_, face_of(face + 1));
      for (int count = 0; count <= dice_; ++count)
        by_face_[face][count] = odds.exactly(count, dice_);
    }
    return;
  }
  ByFace sums;
  for (int face = 0; face < rules_->faces; ++face) sums[face].fill(0);
  for (int wilds = 0; wilds <= (rules_->wild ? dice_ : 0); ++wilds) add_hands_with(wilds, sums);
  double total = 0;
  for (int count = 0; count <= dice_; ++count) total += sums[0][count];
  const double scale = 1 / total;
  for (int face = 0; face < rules_->faces; ++face) {
    for (int count = 0; count <= dice_; ++count) by_face_[face][count] = sums[face][count] * scale;
  }
}

// Each plain face is the polynomial sum over n of likelihood(n + wilds) x^n / n!, and the hands
// are the terms of degree `plain` in the product of them all. A face's own distribution needs the
// product of the others: those before it, times those after it.
void Posterior::add_hands_with(int wilds, ByFace& sums) const {
  const int plain = dice_ - wilds;
  const int wild = rules_->wild ? number(*rules_->wild) - 1 : -1;
  ByFace factors;
  ByFace before;
  ByCount product{kInverseFactorials[wilds] * (wild < 0 ? 1 : by_face_[wild][wilds])};
  const auto multiply = [&](const ByCount& factor) {
    for (int n = plain; n >= 0; --n) product[n] = coefficient(product, factor, n);
  };
  for (int face = 0; face < rules_->faces; ++face) {
    if (face == wild) continue;
    for (int n = 0; n <= plain; ++n) {
      factors[face][n] = kInverseFactorials[n] * by_face_[face][n + wilds];
      if (cancelled_) factors[face][n] *= without_wilds_[face][n];
    }
    before[face] = product;
    multiply(factors[face]);
  }
  if (wild >= 0) sums[wild][wilds] = product[plain];
  product = {1};
  const int counted = cancelled_ ? 0 : wilds;
  for (int face = rules_->faces - 1; face >= 0; --face) {
    if (face == wild) continue;
    for (int n = 0; n <= plain; ++n) {
      sums[face][n + counted] += factors[face][n] * coefficient(before[face], product, plain - n);
    }
    multiply(factors[face]);
  }
}

}  // namespace dudo
