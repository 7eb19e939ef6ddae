// Self-play for three to six, a round at a time: the kernels' tables rest on two seats' taking
// turns.

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <vector>

#include "dudo/self_play/self_play.hpp"
#include "dudo/support/random.hpp"
#include "self_play/tally.hpp"

namespace dudo {
namespace {

constexpr std::uint64_t kMultiwayTaskRounds = 1 << 14;

/// One seat's tree, which is stored by claim, regrouped by hand so that one search draws a move.
class SeatSampler {
 public:
  SeatSampler(const Tree& tree, const Hands& hands) : up_to_hand_(hands.size()) {
    std::partial_sum(hands.probabilities().begin(), hands.probabilities().end(),
                     up_to_hand_.begin());
    for (NodeId node = 0; node < tree.size(); ++node) {
      const auto first = std::ssize(claims_);
      for (const NodeId child : tree.children(node)) {
        for (const auto entry : tree.entries(child)) {
          const double chance = tree.probability[entry];
          if (chance > 0) claims_.push_back({tree.hand[entry], tree.rung[child], chance});
        }
      }
      std::ranges::stable_sort(claims_.begin() + first, claims_.end(), {}, &Share::hand);
      for (auto at = first + 1; at < std::ssize(claims_); ++at) {
        if (claims_[at].hand == claims_[at - 1].hand) claims_[at].up_to += claims_[at - 1].up_to;
      }
      first_claim_.push_back(std::ssize(claims_));
    }
  }

  [[nodiscard]] std::uint32_t deal(Random& random) const {
    return std::upper_bound(up_to_hand_.begin(), up_to_hand_.end() - 1, random.unit()) -
           up_to_hand_.begin();
  }

  /// The rung of a move, or `Choice::kChallenge`.
  [[nodiscard]] Rung move(NodeId node, std::uint32_t hand, Random& random) const {
    if (node == kNoNode) return Choice::kChallenge;
    // Claims that add up to one but for rounding leave the challenge no chance.
    const Share drawn{hand, kNoRung, random.unit() * (1 - (2 * kNegligible))};
    const auto end = claims_.begin() + first_claim_[node + 1];
    const auto found = std::upper_bound(
        claims_.begin() + first_claim_[node], end, drawn, [](const Share& a, const Share& b) {
          return std::tie(a.hand, a.up_to) < std::tie(b.hand, b.up_to);
        });
    return found != end && found->hand == hand ? found->rung : Choice::kChallenge;
  }

 private:
  struct Share {
    std::uint32_t hand;
    Rung rung;
    double up_to;  ///< The chance of this move, or of a lower one.
  };

  std::vector<double> up_to_hand_;
  std::vector<Share> claims_;
  std::vector<std::ptrdiff_t> first_claim_{0};  ///< By node, and one more.
};

}  // namespace

SelfPlayResult self_play(const MultiwayStrategy& strategy, const SelfPlayOptions& options,
                         const Poll& poll) {
  const MultiwayRound& round = strategy.round();
  const int players = round.players();
  const int counts = round.total_dice() + 1;
  std::vector<SeatSampler> seats;
  seats.reserve(players);
  for (Seat seat = 0; seat < players; ++seat) {
    seats.emplace_back(strategy.tree(seat), round.hands(seat));
  }
  const auto play_round = [&](Random random, EndingTally& tally) {
    std::array<std::uint32_t, kMaxMultiwayPlayers> hands{};
    std::array<NodeId, kMaxMultiwayPlayers> nodes{};
    for (Seat seat = 0; seat < players; ++seat) hands[seat] = seats[seat].deal(random);
    Spot spot = kStart;
    Seat mover = 0;
    for (;; mover = round.next(mover)) {
      const Rung rung = seats[mover].move(nodes[mover], hands[mover], random);
      if (rung == Choice::kChallenge) break;
      spot = round.spots().after(spot, rung);
      for (Seat seat = 0; seat < players; ++seat) {
        nodes[seat] = strategy.tree(seat).child(nodes[seat], rung);
      }
    }
    int count = 0;
    for (Seat seat = 0; seat < players; ++seat) {
      count += round.counts(seat, round.spots().tally(spot))[hands[seat]];
    }
    ++tally[(((spot * players) + mover) * counts) + count];
  };
  const auto play = [&](std::uint64_t first, std::uint64_t end, EndingTally& tally) {
    for (std::uint64_t at = first; at < end; ++at) play_round(Random(options.seed, at), tally);
  };
  return tally_rounds(round, options, kMultiwayTaskRounds, play, poll);
}

}  // namespace dudo
