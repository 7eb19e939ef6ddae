#include <algorithm>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "dudo/play/registry.hpp"
#include "dudo/support/data.hpp"
#include "network/files.hpp"

namespace dudo {
namespace {

/// Plays a network's policy.
class MasterBot final : public Bot {
 public:
  explicit MasterBot(const std::filesystem::path& file) : network_(network::load(file)) {}

  [[nodiscard]] std::string name() const override { return "master"; }

  void probabilities(const View& view, ActionMix& mix) const override {
    // A softmax leaves a little on every blunder, and training keeps it there to go on learning.
    constexpr float kLeastShareOfBest = 0.04F;
    const network::Features features(view);
    const network::Menu& menu = features.menu();
    const network::ByChoice all = network_.probabilities(features);
    const std::span chances = std::span(all).first(menu.size());
    const float least = kLeastShareOfBest * std::ranges::max(chances);
    double sum = 0;
    for (const float chance : chances) sum += chance >= least ? chance : 0;
    for (int i = 0; i < menu.size(); ++i) {
      if (chances[i] >= least) mix.push_back({menu.action(i), chances[i] / sum});
    }
  }

 private:
  network::Network network_;
};

std::shared_ptr<Bot> from_network(const BotSettings& /*settings*/,
                                  const std::filesystem::path& file) {
  return std::make_shared<MasterBot>(file);
}

std::shared_ptr<Bot> shipped(const BotSettings& settings) {
  static const auto bot = from_network(settings, data_file(network::kShippedName));
  return bot;
}

}  // namespace

BotType master_bot() {
  return {.name = "master",
          .summary = "Plays a network trained by self-play: the strongest at a full table.",
          .parameters = {},
          .make = shipped,
          .file = BotFile{.name = "network", .help = "A trained network.", .make = from_network}};
}

}  // namespace dudo
