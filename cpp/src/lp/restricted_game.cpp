#include "dudo/lp/restricted_game.hpp"

#include <algorithm>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr int kMostClaimsInFull = 18;

}  // namespace

RestrictedGame::RestrictedGame(Round round, std::vector<Pin> pins)
    : round_(std::move(round)), table_(round_), pins_(std::move(pins)) {
  add_node(kNone, {.rung = kNoRung, .to = kStart}, Player::kOpener);
  for (std::size_t index = 0; index < pins_.size(); ++index) {
    const Pin& pin = pins_[index];
    if (pin.hand < 0 || pin.hand >= hands(player_after(pin.history.size()))) {
      throw InputError("a pin's hand is out of range");
    }
    const std::int32_t node = descend(pin.history);
    nodes_[node].pin[pin.hand] = static_cast<std::int32_t>(index);
  }
  // Even the claims that a pin leaves out come in now, so that the LP can hold them at zero.
  for (const Pin& pin : pins_) {
    const std::int32_t node = descend(pin.history);
    for (const auto move : moves(node)) add_sequence(descend(node, move.rung), pin.hand);
  }
  for (int hand = 0; hand < hands(Player::kOpener); ++hand) {
    add_sequence(descend(0, moves(0).front().rung), hand);
  }
}

void RestrictedGame::allow_all() {
  if (round_.ladder().size() > kMostClaimsInFull) throw TooLargeError("the full tree is too large");
  for (std::int32_t node = 0; node < std::ssize(nodes_); ++node) {
    for (const auto [rung, spot] : moves(node)) {
      const std::int32_t child = descend(node, rung);
      for (int hand = 0; hand < hands(nodes_[node].mover); ++hand) add_sequence(child, hand);
    }
  }
}

void RestrictedGame::allow(const Strategy& strategy, Player player, double least_reach) {
  const auto tree = strategy.for_round(round_).explicit_tree(player);
  add_played(*tree, player, 0, 0, std::vector(hands(player), 1.0), least_reach);
}

std::pair<Tree, std::vector<std::int32_t>> RestrictedGame::tree(
    Player player, std::span<const double> probabilities) const {
  check_size(player, probabilities.size());
  const auto played = [&](std::int32_t sequence) {
    return sequence != kNone && probabilities[sequence] > 0;
  };
  std::vector<bool> needed(nodes_.size());
  for (std::size_t node = nodes_.size() - 1; node > 0; --node) {
    const Node& here = nodes_[node];
    if (here.mover != player && std::ranges::any_of(here.sequence, played)) needed[node] = true;
    if (needed[node]) needed[here.parent] = true;
  }

  Tree tree{.rung = {}, .first_child = {1}, .first_entry = {0}, .hand = {}, .probability = {}};
  std::vector<std::int32_t> behind;
  std::vector<std::int32_t> order{0};
  for (std::size_t next = 0; next < order.size(); ++next) {
    const Node& here = nodes_[order[next]];
    for (const std::int32_t child : here.child) {
      if (child != kNone && needed[child]) order.push_back(child);
    }
    for (int hand = 0; here.mover != player && hand < hands(player); ++hand) {
      if (!played(here.sequence[hand])) continue;
      behind.push_back(here.sequence[hand]);
      tree.hand.push_back(hand);
      tree.probability.push_back(probabilities[behind.back()]);
    }
    tree.rung.push_back(here.rung);
    tree.first_child.push_back(static_cast<NodeId>(order.size()));
    tree.first_entry.push_back(static_cast<std::uint32_t>(behind.size()));
  }
  return {std::move(tree), std::move(behind)};
}

std::int32_t RestrictedGame::add_node(std::int32_t parent, Spots::Move move, Player mover) {
  const auto none = [](int size) { return std::vector<std::int32_t>(size, kNone); };
  nodes_.push_back({.parent = parent,
                    .rung = move.rung,
                    .spot = move.to,
                    .mover = mover,
                    .child = none(round_.spots().calza_rung() + 1),
                    .sequence = none(hands(other(mover))),
                    .infoset = none(hands(mover)),
                    .pin = none(hands(mover))});
  return static_cast<std::int32_t>(nodes_.size() - 1);
}

std::int32_t RestrictedGame::descend(std::int32_t node, Rung rung) {
  const Spot spot = round_.spots().after(nodes_[node].spot, rung);
  if (spot == kNoSpot) throw IllegalMoveError("a sequence has an illegal claim");
  if (nodes_[node].child[rung] == kNone) {
    const std::int32_t child =
        add_node(node, {.rung = rung, .to = spot}, other(nodes_[node].mover));
    nodes_[node].child[rung] = child;
  }
  return nodes_[node].child[rung];
}

std::int32_t RestrictedGame::descend(std::span<const Rung> history) {
  std::int32_t node = 0;
  for (const Rung rung : history) node = descend(node, rung);
  return node;
}

void RestrictedGame::add_sequence(std::int32_t node, int hand) {
  Node& here = nodes_[node];
  if (here.sequence[hand] != kNone) return;
  Node& before = nodes_[here.parent];
  const int own = seat(before.mover);
  const bool first_claim = before.parent <= 0;
  if (!first_claim) add_sequence(before.parent, hand);
  if (before.infoset[hand] == kNone) before.infoset[hand] = lines_[1 - own]++;
  here.sequence[hand] = static_cast<std::int32_t>(sequences_[own].size());
  sequences_[own].push_back({.line = lines_[own]++,
                             .infoset = before.infoset[hand],
                             .parent = first_claim ? kNone : nodes_[before.parent].sequence[hand],
                             .pin = before.pin[hand],
                             .rung = here.rung,
                             .hand = hand});
  for (int theirs = 0; theirs < hands(here.mover); ++theirs) {
    if (before.sequence[theirs] != kNone) add_raise(node, hand, theirs);
    for (const std::int32_t child : here.child) {
      if (child != kNone && nodes_[child].sequence[theirs] != kNone) add_raise(child, theirs, hand);
    }
  }
}

void RestrictedGame::add_played(const Tree& tree, Player owner, NodeId from, std::int32_t node,
                                const std::vector<double>& reach, double least_reach) {
  const bool own_turn = nodes_[node].mover == owner;
  for (const auto [rung, spot] : moves(node)) {
    const NodeId next = tree.child(from, rung);
    if (next == kNoNode) continue;
    std::vector<double> next_reach = own_turn ? std::vector(reach.size(), 0.0) : reach;
    for (const auto entry : tree.entries(next)) {
      const auto hand = static_cast<int>(tree.hand[entry]);
      next_reach[hand] = reach[hand] * tree.probability[entry];
      if (next_reach[hand] >= least_reach) add_sequence(descend(node, rung), hand);
    }
    if (std::ranges::max(next_reach) >= least_reach) {
      add_played(tree, owner, next, descend(node, rung), next_reach, least_reach);
    }
  }
}

void RestrictedGame::add_raise(std::int32_t node, int hand, int raised_hand) {
  const Node& after = nodes_[node];
  const Node& before = nodes_[after.parent];
  const Sequence* opener = &sequences(before.mover)[after.sequence[hand]];
  const Sequence* responder = &sequences(after.mover)[before.sequence[raised_hand]];
  if (before.mover == Player::kResponder) std::swap(opener, responder);
  const auto showdown = [&](const Node& at) {
    return static_cast<std::int32_t>(
        table_.index(other(at.mover), PayoffTable::ending(at.spot), opener->hand, responder->hand));
  };
  raises_.push_back({.column = opener->line,
                     .row = responder->line,
                     .before = showdown(before),
                     .after = showdown(after)});
}

void RestrictedGame::check_size(Player player, std::size_t size) const {
  if (size != sequences(player).size()) throw InputError("each sequence needs one number");
}

}  // namespace dudo
