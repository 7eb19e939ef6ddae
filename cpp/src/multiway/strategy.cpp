#include "dudo/multiway/strategy.hpp"

#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "strategy/choices.hpp"
#include "strategy/validation.hpp"

namespace dudo {
namespace {

std::shared_ptr<const Tree> checked(Tree tree, const MultiwayRound& round, Seat owner) {
  if (owner < 0 || owner >= round.players()) {
    throw InputError("the round has no seat " + std::to_string(owner));
  }
  if (tree.off_tree != OffTree::kChallenge) {
    throw InputError("not a valid strategy: three or more players challenge off their trees");
  }
  tree.pass_of = passes_under(round.spots(), tree.floor);
  validate_tree(tree, round.spots(), round.hands(owner), owner, round.players());
  return std::make_shared<const Tree>(std::move(tree));
}

}  // namespace

MultiwayStrategy::MultiwayStrategy(MultiwayRound round, std::vector<Tree> trees)
    : round_(std::move(round)) {
  if (std::cmp_not_equal(trees.size(), round_.players())) {
    throw InputError("a strategy for " + std::to_string(round_.players()) +
                     " players needs as many trees, not " + std::to_string(trees.size()));
  }
  for (Seat seat = 0; seat < round_.players(); ++seat) {
    trees_.push_back(checked(std::move(trees[seat]), round_, seat));
  }
}

MultiwayStrategy MultiwayStrategy::with_tree(Seat seat, Tree tree) const {
  MultiwayStrategy changed = *this;
  std::shared_ptr<const Tree> whole = checked(std::move(tree), round_, seat);
  changed.trees_[seat] = std::move(whole);
  return changed;
}

void MultiwayStrategy::choices(int hand, std::span<const Rung> history,
                               std::vector<Choice>& mix) const {
  tree_choices(tree(round_.seat_after(history.size())), hand, history, mix);
}

double MultiwayStrategy::reach(Seat seat, int hand, std::span<const Rung> history) const {
  const Tree& own = tree(seat);
  double reach = 1;
  NodeId node = 0;
  for (std::size_t turn = 0; turn < history.size(); ++turn) {
    node = own.child(node, history[turn]);
    if (round_.seat_after(turn) == seat) reach *= own.probability_of(node, hand);
  }
  return reach;
}

}  // namespace dudo
