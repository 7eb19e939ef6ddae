#include "dudo/strategy/strategy.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "strategy/choices.hpp"

namespace dudo {
namespace {

constexpr double kMostUniformEntries = 1 << 26;

std::shared_ptr<const Tree> checked(Tree tree, const Round& round, Player owner) {
  tree.find_passes(round);
  tree.validate(round, owner);
  return std::make_shared<const Tree>(std::move(tree));
}

void write_uniform(TreeBuilder& builder, const Spots& spots, int hands, Spot spot, bool own_turn) {
  const double chance = uniform_chance(spots, spot);
  for (const auto [rung, to] : spots.moves(spot)) {
    builder.enter(rung);
    for (int hand = 0; own_turn && hand < hands; ++hand) builder.add(hand, chance);
    write_uniform(builder, spots, hands, to, !own_turn);
    builder.leave();
  }
}

Tree relabelled(Tree tree, const Hands& from, const Hands& to, std::span<const Face> renamed) {
  std::vector<std::uint32_t> new_index;
  for (int hand = 0; hand < from.size(); ++hand) {
    std::vector<Face> roll;
    for (const Face face : from.hand(hand)) roll.push_back(renamed[number(face) - 1]);
    new_index.push_back(to.index(roll));
  }
  std::vector<std::pair<std::uint32_t, double>> entries;
  for (NodeId node = 0; node < tree.size(); ++node) {
    entries.clear();
    for (const auto entry : tree.entries(node)) {
      entries.emplace_back(new_index[tree.hand[entry]], tree.probability[entry]);
    }
    std::ranges::sort(entries);
    for (const auto entry : tree.entries(node)) {
      std::tie(tree.hand[entry], tree.probability[entry]) = entries[entry - tree.first_entry[node]];
    }
  }
  return tree;
}

}  // namespace

double count_histories(const Spots& spots) {
  std::vector<double> from(spots.size(), 1);
  for (int spot = spots.size() - 1; spot >= kStart; --spot) {
    for (const auto move : spots.moves(static_cast<Spot>(spot))) from[spot] += from[move.to];
  }
  return from[kStart];
}

Strategy::Strategy(Round round, Tree opener, Tree responder)
    : round_(std::move(round)),
      trees_{checked(std::move(opener), round_, Player::kOpener),
             checked(std::move(responder), round_, Player::kResponder)} {}

Strategy Strategy::uniform(const Round& round) {
  Tree bare;
  bare.off_tree = OffTree::kUniform;
  return {round, bare, bare};
}

Strategy Strategy::with_tree(Player player, Tree tree) const {
  Strategy changed = *this;
  changed.trees_[seat(player)] = checked(std::move(tree), round_, player);
  return changed;
}

Strategy Strategy::for_round(const Round& round) const {
  const auto renamed = two_player_relabelling(round_.rules(), round.rules());
  if (!renamed) throw InputError("the strategy is for other rules");
  Strategy moved = *this;
  moved.round_ = round;
  for (const Player player : kPlayers) {
    if (round.dice(player) != round_.dice(player)) {
      throw InputError("the strategy is for other dice");
    }
    if (std::ranges::is_sorted(*renamed)) continue;
    moved.trees_[seat(player)] = std::make_shared<const Tree>(
        relabelled(tree(player), round_.hands(player), round.hands(player), *renamed));
  }
  return moved;
}

void Strategy::choices(int hand, std::span<const Rung> history, std::vector<Choice>& mix) const {
  mix.clear();
  const Tree& own = tree(player_after(history.size()));
  if (own.off_tree == OffTree::kUniform) {
    const Spot spot = round_.spots().after(history);
    const double chance = uniform_chance(round_.spots(), spot);
    for (const auto move : round_.spots().moves(spot)) mix.push_back({move.rung, chance});
    if (spot != kStart) mix.push_back({Choice::kChallenge, chance});
    return;
  }
  tree_choices(own, hand, history, mix);
}

double Strategy::reach(int hand, std::span<const Rung> history) const {
  const Player player = player_after(history.size());
  const Tree& own = tree(player);
  double reach = 1;
  NodeId node = 0;
  for (std::size_t turn = 0; turn < history.size(); ++turn) {
    node = own.child(node, history[turn]);
    if (player_after(turn) != player) continue;
    reach *= own.off_tree == OffTree::kUniform
                 ? uniform_chance(round_.spots(), round_.spots().after(history.first(turn)))
                 : own.probability_of(node, hand);
  }
  return reach;
}

std::shared_ptr<const Tree> Strategy::explicit_tree(Player player) const {
  if (tree(player).off_tree == OffTree::kChallenge) return trees_[seat(player)];
  const double histories = count_histories(round_.spots()) / 2;
  const int hands = round_.hands(player).size();
  if (histories * hands > kMostUniformEntries) {
    throw TooLargeError("this needs the uniform strategy written out: about 2^" +
                        std::to_string(std::lround(std::log2(histories))) + " histories of " +
                        std::to_string(hands) +
                        " hands, and the limit is 2^26 in all; an audit bounds a larger policy");
  }
  TreeBuilder builder;
  write_uniform(builder, round_.spots(), hands, kStart, player == Player::kOpener);
  return std::make_shared<const Tree>(builder.finish());
}

}  // namespace dudo
