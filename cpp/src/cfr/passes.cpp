#include "cfr/passes.hpp"

#include <algorithm>
#include <ranges>

#include "cfr/floor.hpp"
#include "cfr/tuning.hpp"

namespace dudo::cfr {
namespace {

/// Pinned play needs its own nodes, and so does a claim that the ranges make worth challenging.
int highest_floor(const Tables& tables, int wanted) {
  const Subgame& subgame = tables.subgame();
  const Script& script = tables.script();
  if (subgame.history().empty() ? script.pins_every_hand() : !tables.pins().empty()) return 0;
  if (subgame.history().empty() && !script.children().empty()) {
    wanted = std::min<int>(wanted, script.children().front().move().rung);
  }
  if (subgame.is_whole()) return wanted;
  for (const auto [rung, to] : subgame.round().spots().moves(subgame.spot())) {
    if (rung >= wanted) break;
    if (chance_true(subgame, to) < kTuning.floors.doubtful_chance) return rung;
  }
  return wanted;
}

}  // namespace

Passes::Passes(const Tables& tables, Player kept, int wanted_floor)
    : floor(highest_floor(tables, wanted_floor)),
      parent(static_cast<NodeId>(tables.subgame().history().size())) {
  const Spots& graph = tables.round().spots();
  if (kept == tables.subgame().mover()) return;
  for (const Spots::Move move : graph.moves(tables.subgame().spot())) {
    if (move.rung >= floor) break;
    const auto leaves_the_same = [&](Spot pass) {
      return std::ranges::all_of(std::views::iota(floor, int{graph.calza_rung()}), [&](int rung) {
        return graph.after(pass, rung) == graph.after(move.to, rung);
      });
    };
    const auto pass = std::ranges::find_if(spots, leaves_the_same) - spots.begin();
    if (pass == std::ssize(spots)) spots.push_back(move.to);
    moves.push_back({.rung = move.rung, .pass = parent + 1 + static_cast<NodeId>(pass)});
  }
}

}  // namespace dudo::cfr
