#include "train/schedule.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace dudo::train {
namespace {

struct Stage {
  int until;  ///< Where it ends. A schedule is stretched so that its last stage ends the training.
  float step;
  float entropy;
  float stranger_share = 0;
  bool bold_strangers = false;
  float shed_share = 0;
};

// Long steps make a policy circle an equilibrium unless it mixes well, so both shrink together.
constexpr auto kSelfPlay = std::to_array<Stage>({
    {12'000, 3e-3F, 0.02F, 0.45F, false},
    {16'000, 2e-3F, 0.016F, 0.45F, false},
    {19'000, 2e-3F, 0.016F, 0.7F, false},
    {26'000, 2e-3F, 0.016F, 0.7F, true},
    {33'000, 1.5e-3F, 0.01F, 0.7F, true},
    {41'000, 1e-3F, 0.007F, 0.7F, true},
    {49'000, 6e-4F, 0.005F, 0.7F, true},
    {55'000, 3e-4F, 0.004F, 0.7F, true},
    {60'000, 1.5e-4F, 0.003F, 0.7F, true},
    {65'000, 6e-5F, 0.003F, 0.7F, true},
    {67'000, 2e-4F, 0.003F, 0.7F, true, 0.25F},
    {kShippedUpdates, 6e-5F, 0.003F, 0.7F, true, 0.1F},
});

// A best response need not mix, so its bonus is only there to keep it looking.
constexpr auto kExploiting = std::to_array<Stage>({
    {.until = 35, .step = 2e-3F, .entropy = 0.012F},
    {.until = 60, .step = 1.2e-3F, .entropy = 0.008F},
    {.until = 80, .step = 6e-4F, .entropy = 0.004F},
    {.until = 92, .step = 2.5e-4F, .entropy = 0.002F},
    {.until = 100, .step = 8e-5F, .entropy = 0.001F},
});

const Stage& stage_at(std::span<const Stage> stages, double progress) {
  const double whole = stages.back().until;
  return *std::find_if(stages.begin(), stages.end() - 1,
                       [&](const Stage& stage) { return progress < stage.until / whole; });
}

}  // namespace

Pace pace(const TrainingPlan& plan, double progress, std::uint64_t updates) {
  const Stage& stage =
      plan.opponents.empty() ? stage_at(kSelfPlay, progress) : stage_at(kExploiting, progress);
  // Every training starts with short steps, and a new network with more mixing.
  const auto done = static_cast<float>(updates);
  const float youth = plan.start ? 0 : 900 / (300 + done);
  return {.step = stage.step * std::min(1.0F, done / 30),
          .entropy = stage.entropy * (1 + youth),
          .stranger_share = stage.stranger_share,
          .bold_strangers = stage.bold_strangers,
          .shed_share = stage.shed_share,
          .outlook_step = 0.001F + (2 / (100 + done)),
          .averaging = std::max(20 / (19 + done), 1e-3F)};
}

}  // namespace dudo::train
