#include "dudo/self_play/self_play.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>

#include "dudo/support/random.hpp"
#include "self_play/kernel_tables.hpp"
#include "self_play/tally.hpp"

namespace dudo {
namespace {

using kernels::kBlockRounds;
using kernels::RoundBlock;

constexpr std::uint64_t kTaskRounds = std::uint64_t{128} * kBlockRounds;

class Dealer {
 public:
  Dealer(const Strategy& opener, const Strategy& responder, const Poll& poll)
      : round_(opener.round()), counts_(round_.total_dice() + 1) {
    const Spots& spots = round_.spots();
    for (const Player player : kPlayers) {
      const Tree& tree = (player == Player::kOpener ? opener : responder).tree(player);
      dealing_[seat(player)] = dealing_table(round_.hands(player));
      if (tree.off_tree == OffTree::kUniform) continue;
      moves_[seat(player)] = moves_of(round_, player, tree, poll);
    }
    if (GraphTables::needed(spots)) graph_.emplace(spots);
    for (const auto opening : spots.moves(kStart)) openings_.push_back(opening.to);
    for (int spot = kStart; spot < spots.size(); ++spot) {
      const int tally = spots.tally(static_cast<Spot>(spot));
      endings_.insert(endings_.end(), 2,
                      {round_.counts(Player::kOpener, tally).data(),
                       round_.counts(Player::kResponder, tally).data()});
    }
  }

  void play(RoundBlock& block, int rounds, Random random) const {
    for (const int at : {0, 1}) {
      const auto mask = static_cast<std::int32_t>(dealing_[at].size() - 1);
      kernels_.deal(block, at, random.next(), dealing_[at].data(), mask);
      block.is_uniform[at] = moves_[at].columns.empty();
    }
    kernels_.start(block, rounds, moves_[1].first_highest);
    for (int turn = 0; block.in_play > 0; ++turn) take_turn(block, turn, random.next());
  }

  void reveal(const RoundBlock& block, EndingTally& tally) const {
    const std::size_t counts = counts_;
#pragma GCC unroll 4
    for (const std::uint32_t round : std::span(block.endings, block.ended)) {
      const std::size_t ending = round / kBlockRounds;
      const std::size_t at = round % kBlockRounds;
      const auto [openers, responders] = endings_[ending];
      ++tally[(ending * counts) + openers[block.hand[0][at]] + responders[block.hand[1][at]]];
    }
  }

 private:
  void take_turn(RoundBlock& block, int turn, std::uint64_t key) const {
    const int mover = turn % 2;
    const Moves& own = moves_[mover];
    if (!own.columns.empty()) {
      const kernels::MoveTable table = own.table();
      graph_ ? kernels_.follow_on(graph_->graph(), block, mover, key, table)
             : kernels_.follow(block, mover, key, table);
    } else if (graph_) {
      kernels_.answer_uniformly_on(graph_->graph(), block, mover, key);
    } else if (turn > 0) {
      kernels_.answer_uniformly(block, mover, key, round_.ladder().size());
    } else {
      kernels_.open_uniformly(block, key, openings_.data(), static_cast<int>(openings_.size()));
    }
  }

  const kernels::SelfPlayKernels& kernels_ = DUDO_KERNELS(self_play);
  const Round& round_;
  int counts_;
  std::array<std::vector<std::int32_t>, 2> dealing_;
  std::array<Moves, 2> moves_;  // Empty for a uniform player.
  std::optional<GraphTables> graph_;
  std::vector<std::int32_t> openings_;
  /// By ending: for each player's hands, how many dice count.
  std::vector<std::array<const std::uint8_t*, 2>> endings_;
};

}  // namespace

SelfPlayResult self_play(const Strategy& opener, const Strategy& responder,
                         const SelfPlayOptions& options, const Poll& poll) {
  const Dealer dealer(opener, responder.for_round(opener.round()), poll);
  const auto play = [&](std::uint64_t first, std::uint64_t end, EndingTally& tally) {
    const auto block = std::make_unique<RoundBlock>();
    for (; first < end; first += kBlockRounds) {
      const auto rest = static_cast<int>(std::min<std::uint64_t>(kBlockRounds, end - first));
      dealer.play(*block, rest, Random(options.seed, first));
      dealer.reveal(*block, tally);
    }
  };
  return tally_rounds(opener.round(), options, kTaskRounds, play, poll);
}

}  // namespace dudo
