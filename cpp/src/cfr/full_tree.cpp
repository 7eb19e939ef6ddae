#include "cfr/full_tree.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dudo/support/error.hpp"

namespace dudo::cfr {
namespace {

void check_full_tree_fits(double cells, std::uint64_t memory_limit) {
  constexpr int kMostCellsLog2 = 24;
  constexpr double kBytesPerCell = 40;  // Two tables, and the average as a strategy twice over.
  constexpr double kMiB = 1 << 20;
  const std::string remedy = "; the method cfr needs no full tree";
  if (cells > 1 << kMostCellsLog2) {
    throw TooLargeError("this round is too large for a baseline: it has about 2^" +
                        std::to_string(std::lround(std::ceil(std::log2(cells)))) +
                        " sequences, and the limit is 2^" + std::to_string(kMostCellsLog2) +
                        remedy);
  }
  if (kBytesPerCell * cells > static_cast<double>(memory_limit)) {
    throw TooLargeError("this round's full tree needs about " +
                        std::to_string(std::lround(std::ceil(kBytesPerCell * cells / kMiB))) +
                        " MiB, and the memory limit is " + std::to_string(memory_limit) + " bytes" +
                        remedy);
  }
}

}  // namespace

FullTree::FullTree(const Round& round, std::uint64_t memory_limit)
    : round_(round), cells_from_(round.spots().size()) {
  for (int spot = round.spots().size() - 1; spot >= kStart; --spot) {
    for (const Player mover : kPlayers) {
      const History at{.spot = static_cast<Spot>(spot), .mover = mover};
      double& cells = cells_from_[spot][seat(mover)];
      cells = static_cast<double>(actions(at) * hands(at));
      for (const Spots::Move move : moves(at)) cells += cells_from_[move.to][seat(other(mover))];
    }
  }
  const double cells = cells_from_[kStart][seat(Player::kOpener)];
  check_full_tree_fits(cells, memory_limit);
  regrets_.resize(static_cast<std::size_t>(cells));
  weights_.resize(regrets_.size());
}

FullTree::History FullTree::after(History at, std::size_t move) const {
  const Player next = other(at.mover);
  std::size_t cell = at.first_cell + (actions(at) * hands(at));
  for (const Spots::Move lower : moves(at).first(move)) {
    cell += static_cast<std::size_t>(cells_from_[lower.to][seat(next)]);
  }
  return {.spot = moves(at)[move].to, .mover = next, .first_cell = cell};
}

void FullTree::normalize(std::span<const double> cells, History at, std::size_t hand, double* mix,
                         std::size_t stride) const {
  const std::size_t count = actions(at);
  const std::size_t width = hands(at);
  const auto share = [&](std::size_t action) {
    return std::max(cells[(action * width) + hand], 0.0);
  };
  double total = 0;
  for (std::size_t action = 0; action < count; ++action) total += share(action);
  for (std::size_t action = 0; action < count; ++action) {
    mix[action * stride] = total > 0 ? share(action) / total : 1 / static_cast<double>(count);
  }
}

Strategy FullTree::average() const {
  const auto tree_of = [&](Player owner) {
    TreeBuilder builder;
    write_average({}, owner, builder);
    return builder.finish();
  };
  return {round_, tree_of(Player::kOpener), tree_of(Player::kResponder)};
}

void FullTree::write_average(History at, Player owner, TreeBuilder& builder) const {
  const std::size_t width = at.mover == owner ? hands(at) : 0;
  std::vector<double> mixes(actions(at) * width);
  for (std::size_t hand = 0; hand < width; ++hand) {
    normalize(block(std::span(weights_), at), at, hand, &mixes[hand], width);
  }
  for (std::size_t move = 0; move < moves(at).size(); ++move) {
    builder.enter(moves(at)[move].rung);
    for (std::uint32_t hand = 0; hand < width; ++hand) {
      if (const double chance = mixes[(move * width) + hand]; chance > 0) builder.add(hand, chance);
    }
    write_average(after(at, move), owner, builder);
    builder.leave();
  }
}

}  // namespace dudo::cfr
