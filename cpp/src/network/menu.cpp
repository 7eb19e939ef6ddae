#include "network/menu.hpp"

#include <algorithm>

#include "kernels/network.hpp"

namespace dudo::network {

std::array<int, kMaxFaces> lowest_quantities(const Position& position) {
  std::array<int, kMaxFaces> lowest{};
  int unseen = position.rules().faces;
  for (int rung = position.last_rung() + 1; rung < position.end_rung() && unseen > 0; ++rung) {
    const Claim claim = position.ladder().claim(rung);
    int& quantity = lowest[number(claim.face) - 1];
    if (quantity != 0 || !position.may_claim(rung)) continue;
    quantity = claim.quantity;
    --unseen;
  }
  return lowest;
}

Menu::Menu(const View& view) {
  const Position& position = view.position();
  const int total = position.total_dice();
  const auto add = [&](Face face, int output) {
    choices_[size_++] = {.row = static_cast<std::uint8_t>(number(face) - 1),
                         .output = static_cast<std::uint8_t>(output)};
  };
  const std::array lowest_quantity = lowest_quantities(position);
  bool has_proved_raise = false;
  for (int row = 0; row < view.rules().faces; ++row) {
    const Face face = face_of(row + 1);
    const int lowest = lowest_quantity[row];
    if (lowest == 0) continue;
    const auto expected = static_cast<int>((total * view.rules().chance_to_count(face)) + 1e-9);
    const int run = std::max(lowest + 1, expected - 2 - (total / 20));
    offers_[row] = {.slots = std::min(kSlots, total - run + 2), .lowest = lowest, .run = run};
    for (int slot = 0; slot < offers_[row].slots; ++slot) add(face, slot);
    has_proved_raise = has_proved_raise || lowest <= view.count(face);
  }
  if (!position.may_challenge()) return;
  const Claim last = position.last_claim();
  const bool blunder = has_proved_raise && last.quantity <= view.count(last.face);
  if (!blunder) add(last.face, kChallengeOutput);
  if (position.may_calza()) add(last.face, kCalzaOutput);
}

ByChoice Menu::probabilities(const float* outputs, int stride) const {
  ByChoice scores{};
  for (int i = 0; i < size_; ++i) {
    scores[i] = outputs[(choices_[i].row * stride) + choices_[i].output];
  }
  softmax(scores, size_);
  return scores;
}

void softmax(std::span<float> scores, int count) {
  const std::span used = scores.first(count);
  float highest = used[0];
  for (const float score : used) highest = std::max(highest, score);
  for (float& score : used) score -= highest;
  constexpr int kPadding = kernels::kNetworkPadding;
  DUDO_KERNELS(network).exponentiate(scores.data(), (count + kPadding - 1) / kPadding * kPadding);
  float sum = 0;
  for (const float weight : used) sum += weight;
  for (float& weight : used) weight /= sum;
}

}  // namespace dudo::network
