#include "dudo/play/registry.hpp"

namespace dudo {
namespace {

class RandomBot final : public Bot {
 public:
  explicit RandomBot(const BotSettings& /*settings*/) {}

  [[nodiscard]] std::string name() const override { return "random"; }

  void probabilities(const View& view, ActionMix& mix) const override {
    const std::vector<Action> actions = view.position().legal_actions();
    for (const Action action : actions) {
      mix.push_back({action, 1 / static_cast<double>(actions.size())});
    }
  }

  Action act(const View& view, Random& random, ActionMix& /*scratch*/) const override {
    const Position& position = view.position();
    const int end = position.end_rung();
    // The challenge and calza stand as two more rungs past the end.
    const int calls = (position.may_challenge() ? 1 : 0) + (position.may_calza() ? 1 : 0);
    const int first = position.last_rung() + 1;
    while (true) {
      const int rung = first + static_cast<int>(random.below(end - first + calls));
      if (rung >= end) return rung == end ? Action::challenge() : Action::calza();
      if (position.may_claim(rung)) return position.ladder().claim(rung);
    }
  }
};

}  // namespace

BotType random_bot() {
  return {.name = "random",
          .summary = "Plays every legal action equally often.",
          .parameters = {},
          .make = construct_bot<RandomBot>};
}

}  // namespace dudo
