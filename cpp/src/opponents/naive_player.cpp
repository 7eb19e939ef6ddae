#include "opponents/naive_player.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "game/odds.hpp"
#include "support/portable_exp.hpp"

namespace dudo {
namespace {

using network::kSlots;
using network::Menu;
using BySlot = std::array<float, kSlots>;

/// How much a naive player to move likes each choice. That depends on a hand only through its count
/// of the choice's face, and a hand chooses in proportion to its likings. When it bluffs, it shares
/// out its liking for all raises as if it had an average hand.
class Likings {
 public:
  Likings(const Habits& habits, const Position& position, const Menu& menu)
      : habits_(habits),
        position_(position),
        menu_(menu),
        faces_(position.rules().faces),
        dice_(position.dice(position.player())),
        unseen_(position.total_dice() - dice_),
        sharpness_(1 / habits.vagueness) {
    position.for_each_claim([&](Seat maker, Claim claim) {
      // Each further claim on a face says less.
      float& dice = credit_[number(claim.face) - 1];
      if (maker != position.player()) dice += habits.trust / (1 + dice);
    });
    for (int row = 0; row < faces_; ++row) {
      odds_[row] = &Odds::of(position.rules(), face_of(row + 1));
      credit_[row] *= std::min(1.0F, static_cast<float>(unseen_) / 6);
      if (offer(row).slots == 0) continue;
      const double blind = odds_[row]->at_least(offer(row).lowest, position.total_dice());
      all_blind_ += blind_[row] = portable_exp(10 * static_cast<float>(blind));
    }
  }

  /// For all the raises on a face.
  [[nodiscard]] float face(int row, int held) const {
    if (offer(row).slots == 0) return 0;
    const float surplus = static_cast<float>(held) - (static_cast<float>(dice_) / 3);
    const float taste =
        (habits_.loyalty * surplus) + (row == menu_.claimed_row() ? habits_.following : 0);
    return liking(holds(offer(row).lowest, row, held) - 0.5F + taste);
  }

  [[nodiscard]] float call(int slot, int held) const {
    const int quantity = position_.last_claim().quantity;
    const float odds = holds(quantity, menu_.claimed_row(), held);
    if (slot == network::kChallengeSlot) return liking(0.5F - odds - habits_.patience);
    const float exact = odds - holds(quantity + 1, menu_.claimed_row(), held);
    return liking(2 * (exact - habits_.exactness));
  }

  /// How a face's liking is shared among its quantities.
  [[nodiscard]] BySlot shares(int row, int held) const {
    const int slots = offer(row).slots;
    BySlot shares{};
    BySlot plausible{};
    float all_plausible = 0;
    float dared_above = 0;
    for (int slot = slots - 1; slot >= 0; --slot) {
      const float odds = holds(offer(row).quantity(slot), row, held);
      const float margin = (odds - habits_.comfort) * sharpness_;
      const float dared =
          slot == 0 ? 1 : habits_.jumping * std::clamp(0.5F + (margin / 4), 0.0F, 1.0F);
      shares[slot] = std::max(dared - dared_above, 0.0F);
      dared_above = dared;
      all_plausible += plausible[slot] = odds + 0.02F;
    }
    for (int slot = 0; slot < slots; ++slot) {
      shares[slot] += habits_.sloppiness * ((plausible[slot] / all_plausible) - shares[slot]);
    }
    return shares;
  }

  /// Each quantity's share of the liking for all raises, by bluffing on this face.
  [[nodiscard]] BySlot bluffs(int row) const {
    const double usual = dice_ * position_.rules().chance_to_count(face_of(row + 1));
    BySlot bluffs = shares(row, static_cast<int>(std::lround(usual)));
    for (float& share : bluffs) share *= habits_.bluffing * blind_[row] / all_blind_;
    return bluffs;
  }

  /// Calls `visit(choice, chance)` for each choice of a hand on the faces that `wanted` picks.
  template <class Wanted, class Visit>
  void for_each_chance(Hand hand, Wanted wanted, Visit visit) const {
    const auto held = [&](int row) { return hand.count(position_.rules(), face_of(row + 1)); };
    std::array<float, kMaxFaces> faces{};
    std::array<float, 2> calls{};
    float raises = 0;
    for (int row = 0; row < faces_; ++row) raises += faces[row] = face(row, held(row));
    for (int call = 0; call < menu_.size() - menu_.raises(); ++call) {
      calls[call] = this->call(kSlots + call, held(menu_.claimed_row()));
    }
    const float scale = 1 / (raises + calls[0] + calls[1]);
    for (int row = 0; row < faces_; ++row) {
      if (offer(row).slots == 0 || !wanted(row)) continue;
      const BySlot honest = shares(row, held(row));
      const BySlot bluffed = bluffs(row);
      for (int slot = 0; slot < offer(row).slots; ++slot) {
        visit(offer(row).first + slot,
              scale * (((1 - habits_.bluffing) * faces[row] * honest[slot]) +
                       (raises * bluffed[slot])));
      }
    }
    for (int call = 0; call < menu_.size() - menu_.raises(); ++call) {
      visit(menu_.raises() + call, scale * calls[call]);
    }
  }

 private:
  [[nodiscard]] const Menu::Offer& offer(int row) const { return menu_.offer(face_of(row + 1)); }

  /// The bounds keep every chance far from the denormal numbers, which are slow.
  [[nodiscard]] float liking(float odds) const {
    return portable_exp(std::clamp(odds * sharpness_, -20.0F, 30.0F));
  }

  /// The odds of a claim, as it sees them.
  [[nodiscard]] float holds(int quantity, int row, int held) const {
    const int needed = quantity - held;
    if (needed > unseen_) return 0;
    const auto whole = static_cast<int>(credit_[row]);
    const auto low = static_cast<float>(odds_[row]->at_least(needed - whole, unseen_));
    const auto high = static_cast<float>(odds_[row]->at_least(needed - whole - 1, unseen_));
    return low + ((credit_[row] - static_cast<float>(whole)) * (high - low));
  }

  const Habits& habits_;
  const Position& position_;
  const Menu& menu_;
  int faces_;
  int dice_;
  int unseen_;
  float sharpness_;
  std::array<const Odds*, kMaxFaces> odds_{};
  std::array<float, kMaxFaces> credit_{};  // The dice that it takes the others' claims to show.
  std::array<float, kMaxFaces> blind_{};
  float all_blind_ = 0;
};

}  // namespace

Habits Habits::draw(Random& random) {
  const auto between = [&](double low, double high) {
    return static_cast<float>(low + ((high - low) * random.unit()));
  };
  // Many players lack such a taste altogether.
  const auto up_to = [&](double high) { return std::max(0.0F, between(-high / 2, high)); };
  const bool bold = random.below(3) > 0;
  return {.vagueness = between(0.02, 0.08),
          .trust = up_to(0.8),
          .loyalty = bold ? between(0.02, 0.16) : between(0, 0.12),
          .following = up_to(0.1),
          .patience = bold ? between(-0.2, 0.25) : between(-0.1, 0.4),
          .jumping = std::min(1.0F, bold ? between(0.5, 1.5) : up_to(1.5)),
          .comfort = bold ? between(0.42, 0.8) : between(0.5, 0.97),
          .bluffing = up_to(0.3),
          .exactness = between(0.15, 0.7),
          .sloppiness = up_to(0.1)};
}

void Habits::add(const Habits& other, float share) {
  using Numbers = std::array<float, sizeof(Habits) / sizeof(float)>;
  auto sums = std::bit_cast<Numbers>(*this);
  const auto added = std::bit_cast<Numbers>(other);
  for (std::size_t habit = 0; habit < sums.size(); ++habit) sums[habit] += share * added[habit];
  *this = std::bit_cast<Habits>(sums);
}

void NaivePlayer::probabilities(const View& view, ActionMix& mix) const {
  const Menu menu(view.position());
  double sum = 0;
  const auto add = [&](int choice, float chance) {
    if (chance > 0) mix.push_back({menu.action(choice), chance});
    sum += chance;
  };
  Likings(habits_, view.position(), menu)
      .for_each_chance(view.hand(), [](int /*row*/) { return true; }, add);
  for (WeightedAction& each : mix) each.probability /= sum;
}

float NaivePlayer::chance(const Position& position, const Menu& menu, Hand hand, int choice) const {
  const int wanted = choice < menu.raises() ? menu.choice(choice).row : -1;
  float found = 0;
  Likings(habits_, position, menu)
      .for_each_chance(
          hand, [&](int row) { return row == wanted; },
          [&](int each, float chance) { found = each == choice ? chance : found; });
  return found;
}

void NaivePlayer::find_play(const Position& position, network::HandPlay& play) const {
  const Menu& menu = play.menu;
  const network::HandTable& hands = *play.hands;
  const Likings likings(habits_, position, menu);
  // A hand's liking for all raises is its one trait.
  std::array<kernels::Terms, kMaxFaces> faces{};
  std::array<kernels::Terms, network::kMaxChoices> terms;  // NOLINT(*-member-init)
  std::fill_n(terms.begin(), menu.size(), kernels::Terms{});
  for (int row = 0; row < hands.faces(); ++row) {
    const Menu::Offer& offer = menu.offer(face_of(row + 1));
    if (offer.slots == 0) continue;
    const std::span slots = std::span(terms).subspan(offer.first, offer.slots);
    const BySlot bluffs = likings.bluffs(row);
    for (int slot = 0; slot < offer.slots; ++slot) slots[slot].by_trait[0] = bluffs[slot];
    for (int held = 0; held <= hands.dice(); ++held) {
      const float liking = faces[row].by_count[held] = likings.face(row, held);
      const BySlot shares = likings.shares(row, held);
      for (int slot = 0; slot < offer.slots; ++slot) {
        slots[slot].by_count[held] = (1 - habits_.bluffing) * liking * shares[slot];
      }
    }
  }
  for (int call = menu.raises(); call < menu.size(); ++call) {
    for (int held = 0; held <= hands.dice(); ++held) {
      terms[call].by_count[held] = likings.call(menu.choice(call).slot, held);
    }
  }
  alignas(kCacheLine) std::array<float, network::HandTable::kMaxWidth>
      raises;  // NOLINT(*-member-init)
  hands.add_lookups(std::span(faces).first(hands.faces()), 0, 0, raises.data());
  hands.expand(std::span(terms).first(menu.size()), menu.rows(), play.chances.data(),
               std::span(raises).first(hands.width()));
  play.normalise();
}

}  // namespace dudo
