#include "dudo/self_play/self_play.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "dudo/support/random.hpp"
#include "self_play/kernel_tables.hpp"

namespace dudo {
namespace {

using kernels::kBlockRounds;
using kernels::RoundBlock;

constexpr std::uint64_t kTaskRounds = std::uint64_t{128} * kBlockRounds;
constexpr std::uint64_t kMostRounds = std::uint64_t{1} << 62U;

/// How many rounds ended in each way: by `2 * spot + the seat to move`, and then by count.
/// Integers add up alike in any order, so the threads cannot change the result.
using Tally = std::vector<std::uint64_t>;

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

  [[nodiscard]] Tally empty_tally() const { return Tally(endings_.size() * counts_); }

  void play(RoundBlock& block, int rounds, Random random) const {
    kernels_.start(block, rounds);
    for (const int at : {0, 1}) {
      const auto mask = static_cast<std::int32_t>(dealing_[at].size() - 1);
      kernels_.deal(block, at, random.next(), dealing_[at].data(), mask,
                    moves_[at].moves.empty() ? nullptr : moves_[at].moves.data());
    }
    for (int turn = 0; block.in_play > 0; ++turn) take_turn(block, turn, random.next());
  }

  void reveal(const RoundBlock& block, Tally& tally) const {
    const std::size_t counts = counts_;
    for (const std::uint32_t round : std::span(block.endings, block.ended)) {
      const std::size_t ending = round / kBlockRounds;
      const std::size_t at = round % kBlockRounds;
      const auto [openers, responders] = endings_[ending];
      ++tally[(ending * counts) + openers[block.hand[0][at]] + responders[block.hand[1][at]]];
    }
  }

  [[nodiscard]] SelfPlayResult summarise(const Tally& tally, std::uint64_t rounds) const {
    SelfPlayResult result;
    result.challenged.resize(round_.ladder().size());
    std::vector<std::pair<double, double>> shares;  // Of each payoff.
    for (int way = 2 * counts_; way < std::ssize(tally); ++way) {
      const int count = way % counts_;
      const auto spot = static_cast<Spot>(way / counts_ / 2);
      const Player mover = other(kPlayers[way / counts_ % 2]);
      result.wins[1 - round_.outcome_at(mover, spot, count).loser] += tally[way];
      result.challenged[round_.spots().rung(spot)] += tally[way];
      shares.emplace_back(round_.payoff_at(Player::kOpener, mover, spot, count), tally[way]);
    }
    const auto played = static_cast<double>(rounds);
    for (const auto& [payoff, times] : shares) result.mean += payoff * times;
    result.mean /= played;
    double squares = 0;
    for (const auto& [payoff, times] : shares) {
      squares += (payoff - result.mean) * (payoff - result.mean) * times;
    }
    result.standard_error = rounds > 1 ? std::sqrt(squares / (played - 1) / played)
                                       : std::numeric_limits<double>::infinity();
    return result;
  }

 private:
  void take_turn(RoundBlock& block, int turn, std::uint64_t key) const {
    const int mover = turn % 2;
    const Moves& own = moves_[mover];
    if (!own.moves.empty()) {
      const kernels::MoveTable table{own.moves.data(), own.mixes.data(), own.size_bits};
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
  const std::uint64_t rounds = options.rounds;
  if (rounds < 1 || rounds > kMostRounds) {
    throw InputError("rounds must be from 1 to 2^62, not " + std::to_string(rounds));
  }
  const Dealer dealer(opener, responder.for_round(opener.round()), poll);
  Tally total = dealer.empty_tally();
  std::mutex total_mutex;
  const auto work = [&](std::uint64_t task, int /*thread*/) {
    const auto block = std::make_unique<RoundBlock>();
    Tally tally = dealer.empty_tally();
    const std::uint64_t end = std::min(rounds, (task + 1) * kTaskRounds);
    for (std::uint64_t first = task * kTaskRounds; first < end; first += kBlockRounds) {
      const auto rest = static_cast<int>(std::min<std::uint64_t>(kBlockRounds, end - first));
      dealer.play(*block, rest, Random(options.seed, first));
      dealer.reveal(*block, tally);
    }
    const std::scoped_lock lock(total_mutex);
    std::ranges::transform(total, tally, total.begin(), std::plus{});
  };
  const auto report = [&](std::uint64_t tasks) {
    if (poll) poll(std::min(rounds, tasks * kTaskRounds));
  };
  run_parallel((rounds + kTaskRounds - 1) / kTaskRounds, options.threads, work, report);
  return dealer.summarise(total, rounds);
}

}  // namespace dudo
