#include "network/menu.hpp"

#include <algorithm>

namespace dudo::network {
namespace {

/// The lowest legal quantity on each face, from face 1 on, or 0 where no claim is legal.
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

}  // namespace

Menu::Menu(const Position& position) {
  const int total = position.total_dice();
  const std::array lowest_quantity = lowest_quantities(position);
  for (int row = 0; row < position.rules().faces; ++row) {
    const int lowest = lowest_quantity[row];
    if (lowest == 0) continue;
    const double chance = position.rules().chance_to_count(face_of(row + 1));
    const auto expected = static_cast<int>((total * chance) + 1e-9);
    const int run = std::max(lowest + 1, expected - 2 - (total / 20));
    offers_[row] = {
        .first = size_, .slots = std::min(kSlots, total - run + 2), .lowest = lowest, .run = run};
    for (int slot = 0; slot < offers_[row].slots; ++slot) add(row, slot);
  }
  raises_ = size_;
  if (!position.may_challenge()) return;
  claimed_row_ = number(position.last_claim().face) - 1;
  add(claimed_row_, kChallengeSlot);
  if (position.may_calza()) add(claimed_row_, kCalzaSlot);
}

Menu::Menu(const View& view) : Menu(view.position()) {
  if (!challenge_is_blunder(view)) return;
  size_ = raises_;
  if (view.position().may_calza()) add(claimed_row_, kCalzaSlot);
}

int Menu::nearest(Action action) const {
  if (!action.is_claim()) return action.is_challenge() ? raises_ : size_ - 1;
  const Offer& offered = offer(action.claim().face);
  return offered.first +
         std::clamp(action.claim().quantity - offered.run + 1, 0, offered.slots - 1);
}

bool Menu::challenge_is_blunder(const View& view) const {
  if (claimed_row_ < 0) return false;
  const Claim last = view.position().last_claim();
  if (last.quantity > view.count(last.face)) return false;
  for (int row = 0; row < view.rules().faces; ++row) {
    if (offers_[row].slots > 0 && offers_[row].lowest <= view.count(face_of(row + 1))) return true;
  }
  return false;
}

void Menu::add(int row, int slot) {
  rows_[size_] = static_cast<std::uint8_t>(row);
  slots_[size_++] = static_cast<std::uint8_t>(slot);
}

}  // namespace dudo::network
