#include "cfr/passes.hpp"

#include <algorithm>
#include <ranges>

#include "cfr/floor.hpp"
#include "cfr/tuning.hpp"

namespace dudo::cfr {

int floor_for_passes(const Subgame& subgame, int wanted) {
  if (subgame.is_whole()) return wanted;
  for (const auto [rung, to] : subgame.round().spots().moves(subgame.spot())) {
    if (rung >= wanted) break;
    if (chance_true(subgame, to) < kTuning.floors.doubtful_chance) return rung;
  }
  return wanted;
}

PassMoves::PassMoves(const Spots& graph, const ForcedPlay* turn, int floor) {
  if (turn == nullptr || turn->pins_every_hand()) return;
  for (const Spots::Move move : graph.moves(turn->move().to)) {
    if (move.rung >= floor) break;
    if (ForcedPlay::after(turn, move.rung) != nullptr) continue;
    const auto leaves_the_same = [&](Spot pass) {
      return std::ranges::all_of(std::views::iota(floor, int{graph.calza_rung()}), [&](int rung) {
        return graph.after(pass, rung) == graph.after(move.to, rung);
      });
    };
    const auto pass = std::ranges::find_if(spots, leaves_the_same) - spots.begin();
    if (pass == std::ssize(spots)) spots.push_back(move.to);
    moves.push_back({.rung = move.rung, .pass = static_cast<NodeId>(pass)});
  }
}

}  // namespace dudo::cfr
