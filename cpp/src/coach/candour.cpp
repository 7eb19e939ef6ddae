#include "coach/candour.hpp"

#include <cmath>
#include <numeric>

namespace dudo::coach {
namespace {

constexpr std::array kBlindnessAtFirst{0.4, 0.3, 0.2, 0.1};
constexpr std::array kTiltsAtFirst{0.04, 0.21, 0.5, 0.21, 0.04};
/// The chance that a player changes between two claims.
constexpr double kChangesCandour = 0.01;
/// Any reading may be wrong, so this much of the odds before a claim always remains.
constexpr double kLeastBlindness = 0.02;

}  // namespace

Candour::Candour() {
  for (std::size_t row = 0; row < odds_.size(); ++row) {
    for (std::size_t column = 0; column < kTilts.size(); ++column) {
      odds_[row][column] = kBlindnessAtFirst[row] * kTiltsAtFirst[column];
    }
  }
}

void Candour::observe(const CountOdds& before, const CountOdds& after, int shown) {
  if (before[shown] == 0) return;
  double sum = 0;
  for (std::size_t row = 0; row < odds_.size(); ++row) {
    for (std::size_t column = 0; column < kTilts.size(); ++column) {
      const auto weight = [&](int count) {
        return std::lerp(after[count], before[count], kBlindness[row] + kLeastBlindness) *
               std::exp(kTilts[column] * count);
      };
      double all = 0;
      for (int count = 0; count < std::ssize(after); ++count) all += weight(count);
      sum += odds_[row][column] *= weight(shown) / all;
    }
  }
  const Candour at_first;
  for (std::size_t row = 0; row < odds_.size(); ++row) {
    for (std::size_t column = 0; column < kTilts.size(); ++column) {
      double& odds = odds_[row][column];
      odds = std::lerp(odds / sum, at_first.odds_[row][column], kChangesCandour);
    }
  }
}

float Candour::blindness() const {
  double mean = 0;
  for (std::size_t row = 0; row < odds_.size(); ++row) {
    mean += kBlindness[row] * std::accumulate(odds_[row].begin(), odds_[row].end(), 0.0);
  }
  return static_cast<float>(mean);
}

float Candour::tilt() const {
  double mean = 0;
  for (const auto& row : odds_)
    mean = std::inner_product(row.begin(), row.end(), kTilts.begin(), mean);
  return static_cast<float>(mean);
}

}  // namespace dudo::coach
