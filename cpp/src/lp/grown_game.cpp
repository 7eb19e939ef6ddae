#include "dudo/lp/grown_game.hpp"

#include <algorithm>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

constexpr int kMostClaimsInFull = 18;

}  // namespace

GrownGame::GrownGame(Round round, std::vector<Pin> pins)
    : round_(std::move(round)), showdowns_(round_), pins_(std::move(pins)) {
  weighted_ = showdowns_.payoffs();
  for (auto payoff = weighted_.begin(); payoff != weighted_.end();) {
    for (const auto openers : round_.hands(Player::kOpener).multiplicities()) {
      for (const auto responders : round_.hands(Player::kResponder).multiplicities()) {
        *payoff++ *= static_cast<double>(openers * responders);
      }
    }
  }
  add_node(kNone, kNoRung, Player::kOpener);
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
    for (const Rung rung : claims_after(node)) add_sequence(descend(node, rung), pin.hand);
  }
  for (int hand = 0; hand < hands(Player::kOpener); ++hand) {
    add_sequence(descend(0, claims_after(0).front()), hand);
  }
}

void GrownGame::allow_all() {
  if (round_.ladder().size() > kMostClaimsInFull) throw TooLargeError("the full tree is too large");
  for (std::int32_t node = 0; node < std::ssize(nodes_); ++node) {
    for (const Rung rung : claims_after(node)) {
      const std::int32_t child = descend(node, rung);
      for (int hand = 0; hand < hands(nodes_[node].mover); ++hand) add_sequence(child, hand);
    }
  }
}

void GrownGame::allow(const Strategy& strategy, Player player, double least_reach) {
  const auto tree = strategy.for_round(round_).explicit_tree(player);
  add_played(*tree, player, 0, 0, std::vector(hands(player), 1.0), least_reach);
}

double GrownGame::opening_gain(const Sequence& opening) const {
  const auto rolls = round_.hands(Player::kOpener).multiplicities()[opening.hand];
  const auto theirs = round_.hands(Player::kResponder).multiplicities();
  double gain = 0;
  for (int hand = 0; hand < std::ssize(theirs); ++hand) {
    gain += weighted_[showdowns_.index(Player::kOpener, opening.rung, opening.hand, hand)] +
            static_cast<double>(rolls * theirs[hand]);
  }
  return gain;
}

double GrownGame::pinned_chance(const Sequence& pinned) const {
  const auto& mix = pins_[pinned.pin].mix;
  const auto choice = std::ranges::find(mix, pinned.rung, &Choice::rung);
  return choice == mix.end() ? 0 : choice->probability;
}

std::pair<Tree, std::vector<std::int32_t>> GrownGame::tree(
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

std::vector<Rung> GrownGame::claims_after(std::int32_t node) const {
  std::vector<Rung> claims;
  for (int rung = 0; rung < round_.ladder().size(); ++rung) {
    if (round_.ladder().may_follow(nodes_[node].rung, rung))
      claims.push_back(static_cast<Rung>(rung));
  }
  return claims;
}

std::int32_t GrownGame::add_node(std::int32_t parent, Rung rung, Player mover) {
  const auto none = [](int size) { return std::vector<std::int32_t>(size, kNone); };
  nodes_.push_back({.parent = parent,
                    .rung = rung,
                    .mover = mover,
                    .child = none(round_.ladder().size()),
                    .sequence = none(hands(other(mover))),
                    .infoset = none(hands(mover)),
                    .pin = none(hands(mover))});
  return static_cast<std::int32_t>(nodes_.size() - 1);
}

std::int32_t GrownGame::descend(std::int32_t node, Rung rung) {
  if (rung >= round_.ladder().size() || !round_.ladder().may_follow(nodes_[node].rung, rung)) {
    throw IllegalMoveError("a sequence has an illegal claim");
  }
  if (nodes_[node].child[rung] == kNone) {
    const std::int32_t child = add_node(node, rung, other(nodes_[node].mover));
    nodes_[node].child[rung] = child;
  }
  return nodes_[node].child[rung];
}

std::int32_t GrownGame::descend(std::span<const Rung> history) {
  std::int32_t node = 0;
  for (const Rung rung : history) node = descend(node, rung);
  return node;
}

void GrownGame::add_sequence(std::int32_t node, int hand) {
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

void GrownGame::add_played(const Tree& tree, Player owner, NodeId from, std::int32_t node,
                           const std::vector<double>& reach, double least_reach) {
  const bool own_turn = nodes_[node].mover == owner;
  for (const Rung rung : claims_after(node)) {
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

void GrownGame::add_raise(std::int32_t node, int hand, int raised_hand) {
  const Node& after = nodes_[node];
  const Node& before = nodes_[after.parent];
  const Sequence* opener = &sequences(before.mover)[after.sequence[hand]];
  const Sequence* responder = &sequences(after.mover)[before.sequence[raised_hand]];
  if (before.mover == Player::kResponder) std::swap(opener, responder);
  const auto showdown = [&](const Node& at) {
    return static_cast<std::int32_t>(
        showdowns_.index(other(at.mover), at.rung, opener->hand, responder->hand));
  };
  raises_.push_back({.column = opener->line,
                     .row = responder->line,
                     .before = showdown(before),
                     .after = showdown(after)});
}

void GrownGame::check_size(Player player, std::size_t size) const {
  if (size != sequences(player).size()) throw InputError("each sequence needs one number");
}

}  // namespace dudo
