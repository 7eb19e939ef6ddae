#include "dudo/solve/grown_regrets.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tuple>
#include <utility>

#include "cfr/engine.hpp"
#include "dudo/cfr/solver.hpp"

namespace dudo {

/// Takes a game's sequences to the engine's entries, and back.
class GrownRegrets::Visit {
 public:
  Visit(const GrownGame& game, std::array<Side, 2>& sides) : game_(game), sides_(sides) {
    for (const Player player : kPlayers) {
      const std::size_t size = game.sequences(player).size();
      Side& side = sides[seat(player)];
      side.regret.resize(size);
      side.probability.resize(size);
      side.challenge_regret.resize(std::max(game.rows(), game.columns()));
      std::tie(trees_[seat(player)], behind_[seat(player)]) =
          game.tree(player, std::vector(size, 1.0));
      hold_pins(player);
    }
    open_somehow();
  }

  /// The two players' trees, merged.
  cfr::GrowingTree tree() {
    struct Place {
      std::array<NodeId, 2> node;
      Spots::Move move;
      Player claimant;
    };
    std::vector<Place> places{{{0, 0}, {kNoRung, kStart}, Player::kResponder}};
    cfr::GrowingTree merged;
    for (std::size_t next = 0; next < places.size(); ++next) {
      const auto [node, move, claimant] = places[next];
      merged.add_node(static_cast<NodeId>(places.size()), move);
      if (node[seat(claimant)] != kNoNode) add_entries(merged, claimant, node[seat(claimant)]);
      for (const Spots::Move raise : game_.round().spots().moves(move.to)) {
        const std::array child{trees_[0].child(node[0], raise.rung),
                               trees_[1].child(node[1], raise.rung)};
        if (child != std::array{kNoNode, kNoNode})
          places.push_back({child, raise, other(claimant)});
      }
    }
    merged.add_node(static_cast<NodeId>(places.size()), {kNoRung, kStart});
    return merged;
  }

  void read(const cfr::GrowingTree& tree, std::array<std::vector<double>, 2>& plans) {
    for (std::size_t at = 0; at < sources_.size(); ++at) {
      const auto [player, sequence] = sources_[at];
      const cfr::Entry& entry = tree.entries[at];
      Side& side = sides_[seat(player)];
      side.regret[sequence] = entry.regret;
      side.probability[sequence] = entry.probability;
      side.challenge_regret[game_.sequences(player)[sequence].infoset] = entry.challenge_regret;
      plans[seat(player)][sequence] =
          entry.average / game_.round().hands(player).probabilities()[entry.hand];
    }
  }

 private:
  /// The engine knows no pins, but play cannot move regrets as large as this.
  static constexpr float kPinned = 1e15F;

  void hold_pins(Player player) {
    Side& side = sides_[seat(player)];
    const auto& sequences = game_.sequences(player);
    for (std::size_t at = 0; at < sequences.size(); ++at) {
      if (sequences[at].pin == GrownGame::kNone) continue;
      GrownGame::Sequence challenge = sequences[at];
      challenge.rung = Choice::kChallenge;
      side.probability[at] = static_cast<float>(game_.pinned_chance(sequences[at]));
      side.regret[at] = kPinned * side.probability[at];
      side.challenge_regret[challenge.infoset] =
          kPinned * static_cast<float>(game_.pinned_chance(challenge));
    }
  }

  /// A new sequence is not played at first, but each hand needs an opening.
  void open_somehow() {
    const auto& sequences = game_.sequences(Player::kOpener);
    std::vector<float>& probability = sides_[seat(Player::kOpener)].probability;
    std::vector<float> opened(game_.round().hands(Player::kOpener).size());
    for (const bool fill : {false, true}) {
      for (std::size_t at = 0; at < sequences.size(); ++at) {
        if (sequences[at].parent != GrownGame::kNone) continue;
        if (fill && opened[sequences[at].hand] == 0) probability[at] = 1;
        opened[sequences[at].hand] += probability[at];
      }
    }
  }

  void add_entries(cfr::GrowingTree& merged, Player player, NodeId node) {
    const Side& side = sides_[seat(player)];
    for (const auto entry : trees_[seat(player)].entries(node)) {
      const std::int32_t at = behind_[seat(player)][entry];
      const GrownGame::Sequence& sequence = game_.sequences(player)[at];
      merged.entries.push_back(cfr::new_entry(sequence.hand, side.probability[at], 0));
      merged.entries.back().regret = side.regret[at];
      merged.entries.back().challenge_regret = side.challenge_regret[sequence.infoset];
      sources_.emplace_back(player, at);
    }
  }

  const GrownGame& game_;
  std::array<Side, 2>& sides_;
  std::array<Tree, 2> trees_;
  std::array<std::vector<std::int32_t>, 2> behind_;
  std::vector<std::pair<Player, std::int32_t>> sources_;  // The sequence of each merged entry.
};

std::array<std::vector<double>, 2> GrownRegrets::iterate(const GrownGame& game, int iterations) {
  check_cfr_limits(game.round());
  std::array plans{std::vector<double>(game.sequences(Player::kOpener).size()),
                   std::vector<double>(game.sequences(Player::kResponder).size())};
  if (iterations < 1) return plans;
  cfr::Discounts discounts = cfr::kTuning.exploring;
  discounts.average_power = std::numeric_limits<double>::infinity();  // Only these iterations.
  const cfr::Tables tables(game.round());
  Visit visit(game, sides_);
  cfr::Engine engine(tables, visit.tree());
  Team alone;
  engine.iterate(
      {.after = iterations_, .iterations = iterations, .discounts = discounts, .least_played = 0},
      alone, {});
  iterations_ += iterations;
  visit.read(engine.tree(), plans);
  return plans;
}

}  // namespace dudo
