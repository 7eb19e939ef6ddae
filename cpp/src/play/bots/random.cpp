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

  Action act(const View& view, Random& random, ActionMix& scratch) const override {
    const Position& position = view.position();
    if (position.skips_rungs()) return Bot::act(view, random, scratch);
    const int end = position.end_rung();
    if (!position.may_challenge()) {
      while (true) {
        const auto rung = static_cast<int>(random.below(end));
        if (position.ladder().may_open(rung)) return position.ladder().claim(rung);
      }
    }
    // The challenge and calza stand as two more rungs past the end.
    const int first = position.last_rung() + 1;
    const int actions = end - first + (position.may_calza() ? 2 : 1);
    const int rung = first + static_cast<int>(random.below(actions));
    if (rung < end) return position.ladder().claim(rung);
    return rung == end ? Action::challenge() : Action::calza();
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
