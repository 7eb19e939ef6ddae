#include "opponents/naive_player.hpp"

#include <algorithm>
#include <array>

#include "game/odds.hpp"
#include "network/menu.hpp"

namespace dudo {
namespace {

float between(Random& random, double low, double high) {
  return static_cast<float>(low + ((high - low) * random.unit()));
}

/// A taste that many players lack altogether.
float up_to(Random& random, double high) {
  return std::max(0.0F, between(random, -high / 2, high));
}

}  // namespace

NaivePlayer::NaivePlayer(Style style, Random& random)
    : vagueness_(between(random, 0.01, 0.08)),
      trust_(up_to(random, 0.8)),
      loyalty_(between(random, 0, 0.12)),
      following_(up_to(random, 0.1)),
      patience_(between(random, -0.1, 0.4)),
      jumping_(std::min(1.0F, up_to(random, 1.5))),
      comfort_(between(random, 0.5, 0.97)),
      bluffing_(up_to(random, 0.3)),
      exactness_(between(random, 0.3, 0.8)) {
  if (style == Style::kCautious) return;
  loyalty_ = between(random, 0.02, 0.16);
  patience_ = between(random, -0.2, 0.25);
  jumping_ = std::min(1.0F, between(random, 0.5, 1.5));
  comfort_ = between(random, 0.42, 0.8);
}

void NaivePlayer::probabilities(const View& view, ActionMix& mix) const {
  const Position& position = view.position();
  const Rules& rules = view.rules();
  std::array<float, kMaxFaces + 1> credit{};
  position.for_each_claim([&](Seat maker, Claim claim) {
    // Each further claim on a face says less.
    float& dice = credit[number(claim.face)];
    if (maker != view.seat()) dice += trust_ / (1 + dice);
  });
  const auto holds = [&](Claim claim) {
    const Odds& odds = Odds::of(rules, claim.face);
    const int needed = claim.quantity - view.count(claim.face);
    const int unseen = view.unseen_dice();
    if (needed > unseen) return 0.0F;
    const float believed = credit[number(claim.face)] * std::min(1.0F, unseen / 6.0F);
    const auto whole = static_cast<int>(believed);
    const double low = odds.at_least(needed - whole, unseen);
    const double high = odds.at_least(needed - whole - 1, unseen);
    return static_cast<float>(low + ((believed - static_cast<float>(whole)) * (high - low)));
  };

  std::array<Claim, kMaxFaces> raises{};
  std::array<float, 16> liking{};
  std::array<float, 16> blind_liking{};
  int count = 0;
  float best = -1;
  const std::array lowest = network::lowest_quantities(position);
  for (int row = 0; row < rules.faces; ++row) {
    if (lowest[row] == 0) continue;
    const Claim claim{.quantity = lowest[row], .face = face_of(row + 1)};
    const float odds = holds(claim);
    const bool follows = position.may_challenge() && position.last_claim().face == claim.face;
    const float taste = (loyalty_ * view.count(claim.face)) + (follows ? following_ : 0);
    const double blind =
        Odds::of(rules, claim.face).at_least(claim.quantity, position.total_dice());
    best = std::max(best, odds);
    raises[count] = claim;
    liking[count] = (odds + taste) / vagueness_;
    blind_liking[count++] = static_cast<float>(blind * 10);
  }

  double raising = 1;
  if (position.may_challenge()) {
    const Claim last = position.last_claim();
    const float odds = holds(last);
    if (position.may_calza() && odds - holds({last.quantity + 1, last.face}) > exactness_) {
      mix.push_back({Action::calza(), 1});
      return;
    }
    const float lead = 1 - odds - best - patience_;
    raising = count == 0 ? 0 : std::clamp(0.5 - (lead / (4 * vagueness_)), 0.0, 1.0);
    if (raising < 1) mix.push_back({Action::challenge(), 1 - raising});
    if (raising == 0) return;
  }

  network::softmax(liking, count);
  network::softmax(blind_liking, count);
  for (int i = 0; i < count; ++i) {
    const double share = raising * (((1 - bluffing_) * liking[i]) + (bluffing_ * blind_liking[i]));
    Claim high = raises[i];
    while (jumping_ > 0 && holds({high.quantity + 1, high.face}) >= comfort_) ++high.quantity;
    mix.push_back({raises[i], share * (1 - jumping_)});
    mix.push_back({high, share * jumping_});
  }
}

}  // namespace dudo
