#include "dudo/play/profile_bot.hpp"

#include <utility>

#include "dudo/play/registry.hpp"
#include "opponents/naive_player.hpp"

namespace dudo {
namespace {

class ProfileBot final : public Bot {
 public:
  ProfileBot(std::string name, const Profile& profile)
      : name_(std::move(name)),
        naive_(profile.habits()),
        expert_moves_(profile.expert_moves()),
        expert_(expert_moves_ > 0 ? make_bot("master") : nullptr) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] bool reads_past() const override { return expert_ != nullptr; }

  void probabilities(const View& view, ActionMix& mix) const override {
    const Hand hand = view.hand();
    probabilities_by_hand(view.position(), reads_past() ? view.past() : kNoPast, {&hand, 1},
                          {&mix, 1});
  }

  void probabilities_by_hand(const Position& position, const Past& past,
                             std::span<const Hand> hands,
                             std::span<ActionMix> mixes) const override {
    if (expert_) expert_->probabilities_by_hand(position, past, hands, mixes);
    network::HandPlay play;
    if (network::HandTable::lists(position)) {
      play.offer(position);
      naive_.find_play(position, play);
    }
    ActionMix by_habit;
    for (std::size_t row = 0; row < hands.size(); ++row) {
      by_habit.clear();
      if (play.hands == nullptr) {
        naive_.probabilities({position, position.player(), hands[row]}, by_habit);
      } else {
        list_chances(play, hands[row], by_habit);
      }
      for (WeightedAction& each : mixes[row]) each.probability *= expert_moves_;
      double sum = 0;
      for (const WeightedAction& each : by_habit) sum += each.probability;
      for (const auto& [action, chance] : by_habit) {
        mixes[row].push_back({action, (1 - expert_moves_) * chance / sum});
      }
    }
  }

 private:
  /// A softmax leaves a trace on every choice, which would only lengthen an audit.
  static void list_chances(const network::HandPlay& play, Hand hand, ActionMix& mix) {
    constexpr float kLeastChance = 1e-5F;
    const int index = play.hands->index(hand);
    for (int choice = 0; choice < play.menu.size(); ++choice) {
      const float chance = play.row(choice)[index];
      if (chance >= kLeastChance) mix.push_back({play.menu.action(choice), chance});
    }
  }

  std::string name_;
  NaivePlayer naive_;
  double expert_moves_;
  std::shared_ptr<const Bot> expert_;
};

}  // namespace

std::shared_ptr<Bot> profile_bot(std::string name, const Profile& profile) {
  return std::make_shared<ProfileBot>(std::move(name), profile);
}

}  // namespace dudo
