#pragma once

// The inputs and outputs of a network of `NetworkKind::kDeals`. Stored networks depend on them.

#include "dudo/game/position.hpp"
#include "network/menu.hpp"
#include "network/network.hpp"

namespace dudo::network {

/// A face's outputs are four blocks: the slots' scores, and the critic's values of those claims if
/// they are false, exact or have dice to spare. The first two end with the calls' scores.
inline constexpr int kDealOutputs = 4 * (kSlots + 1);

/// Where a choice's score is, among outputs whose faces are `stride` apart.
constexpr int score_output(Menu::Choice choice, int stride) {
  return (choice.row * stride) + (choice.slot == kCalzaSlot ? (2 * kSlots) + 1 : choice.slot);
}

/// How far after a claim's score its value is, given the dice that count toward it.
constexpr int value_offset(Claim claim, int count) {
  const int truth = (count >= claim.quantity ? 1 : 0) + (count > claim.quantity ? 1 : 0);
  return (kSlots + 1) * (1 + truth);
}

/// Adds an entry. An insider is told that every other seat plays this network, which only training
/// knows.
void describe_deal(const View& view, const Menu& menu, bool insider, Inputs& inputs);

/// The softmax of the choices' scores.
ByChoice deal_probabilities(const Menu& menu, const float* outputs, int stride);

}  // namespace dudo::network
