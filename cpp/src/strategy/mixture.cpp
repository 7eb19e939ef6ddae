#include "dudo/strategy/mixture.hpp"

#include <array>
#include <vector>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// Walks two trees together. Where a hand moves, each tree counts as often as it brings it there.
class TreeMixer {
 public:
  struct Arrival {
    std::uint32_t hand;
    std::array<double, 2> reach;

    [[nodiscard]] double total() const { return reach[0] + reach[1]; }
  };

  TreeMixer(const Spots& spots, const Tree& first, const Tree& second)
      : spots_(spots), trees_{&first, &second} {}

  void write(Spot spot, std::array<NodeId, 2> nodes, bool is_own, std::span<const Arrival> hands) {
    std::vector<Arrival> claiming;
    for (const auto [rung, to] : spots_.moves(spot)) {
      const std::array next{trees_[0]->child(nodes[0], rung), trees_[1]->child(nodes[1], rung)};
      if (next[0] == kNoNode && next[1] == kNoNode) continue;
      builder_.enter(rung);
      claiming.clear();
      for (const Arrival& before : is_own ? hands : hands.first(0)) {
        Arrival after = before;
        for (const int side : {0, 1}) {
          after.reach[side] *= trees_[side]->probability_of(next[side], before.hand);
        }
        if (after.total() == 0) continue;
        builder_.add(before.hand, after.total() / before.total());
        claiming.push_back(after);
      }
      if (!is_own || !claiming.empty()) write(to, next, !is_own, is_own ? claiming : hands);
      builder_.leave();
    }
  }

  [[nodiscard]] Tree finish() const { return builder_.finish(); }

 private:
  const Spots& spots_;
  std::array<const Tree*, 2> trees_;
  TreeBuilder builder_;
};

}  // namespace

Strategy mixture(const Strategy& first, const Strategy& second, Player player, double share) {
  if (!(share >= 0 && share <= 1)) throw InputError("a mixture's share must be from 0 to 1");
  const Round& round = first.round();
  const std::array trees{first.explicit_tree(player),
                         second.for_round(round).explicit_tree(player)};
  std::vector<TreeMixer::Arrival> everyone(round.hands(player).size());
  for (std::uint32_t hand = 0; hand < everyone.size(); ++hand) {
    everyone[hand] = {.hand = hand, .reach = {1 - share, share}};
  }
  TreeMixer mixer(round.spots(), *trees[0], *trees[1]);
  mixer.write(kStart, {0, 0}, player == Player::kOpener, everyone);
  return first.with_tree(player, mixer.finish());
}

}  // namespace dudo
