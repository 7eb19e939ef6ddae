#include "train/schedule.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "support/portable_exp.hpp"

namespace dudo::train {
namespace {

struct Stage {
  int until;  ///< Where it ends. A schedule is stretched so that its last stage ends the training.
  float step;
  float entropy;
  float kl_penalty = 0;
  float barrier = 0;
  float exploring = 0.04F;
  float naive_share = 0;
};

// Long steps learn fast but leave noise, so they shrink, and the barrier against that noise too.
constexpr auto kSelfPlay = std::to_array<Stage>({
    {6'000, 3e-3F, 0.005F, 0.15F, 1e-3F, 0.03F, 0.5F},
    {16'000, 2.5e-3F, 0.004F, 0.15F, 7e-4F, 0.02F, 0.5F},
    {28'000, 1.8e-3F, 0.003F, 0.15F, 5e-4F, 0.02F, 0.5F},
    {33'000, 1.2e-3F, 0.003F, 0.15F, 3.5e-4F, 0.02F, 0.5F},
    {40'000, 1.2e-3F, 0.003F, 0.15F, 3.5e-4F, 0.02F, 0.65F},
    {50'000, 6e-4F, 0.003F, 0.15F, 2.5e-4F, 0.02F, 0.65F},
    {56'000, 3e-4F, 0.003F, 0.15F, 2e-4F, 0.02F, 0.65F},
    {60'000, 1.2e-4F, 0.003F, 0.15F, 2e-4F, 0.02F, 0.65F},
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

Hyperparameters for_deals(const TrainingPlan& plan, double progress, std::uint64_t updates) {
  const Stage& stage =
      plan.opponents.empty() ? stage_at(kSelfPlay, progress) : stage_at(kExploiting, progress);
  // Every training starts with short steps, and a new network with more mixing.
  const auto done = static_cast<float>(updates);
  const float youth = plan.start ? 0 : 900 / (300 + done);
  return {.step = stage.step * std::min(1.0F, done / 30),
          .entropy = stage.entropy * (1 + youth),
          .kl_penalty = stage.kl_penalty,
          .barrier = stage.barrier,
          .exploring = stage.exploring,
          .naive_share = stage.naive_share,
          .equity_step = 0.001F + (2 / (100 + done)),
          .averaging = std::max(20 / (19 + done), 1.5e-3F)};
}

/// The step falls to a fiftieth as `left` falls from 1 to 0.
float annealed(float step, float left) { return step * (0.02F + (0.49F * left * (1 + left))); }

Hyperparameters for_ranges(const TrainingPlan& plan, double progress, std::uint64_t updates) {
  const auto done = static_cast<float>(updates);
  const float warm_up = std::min(1.0F, done / 50);
  const auto left = static_cast<float>(1 - progress);
  // The bonus for mixing fades from that of a youth of 1 to that of 0.
  const auto youth = [](float until_end) { return std::max(0.0F, (1.4F * until_end) - 0.4F); };
  if (!plan.opponents.empty()) {
    return {.step = annealed(1e-3F * warm_up, left),
            .entropy = 0.001F * portable_exp(1.7F * youth(left)),
            .barrier = 1e-4F,
            .exploring = 0.8F,
            .averaging = std::max(20 / (19 + done), 5e-3F)};
  }
  Hyperparameters hyper{.barrier = 2e-3F,
                        .exploring = 0.8F,
                        .naive_share = 0.45F,
                        .averaging = std::max(20 / (19 + done), 4e-4F)};
  constexpr double kEndgamesFrom = 0.65;
  if (progress < kEndgamesFrom) {
    const auto phase_left = static_cast<float>(1 - (1.3 * progress));
    hyper.step = annealed(3.5e-3F * warm_up, phase_left);
    hyper.entropy = 0.005F * portable_exp(plan.start ? 0 : 1.7F * youth(phase_left));
    hyper.equity_step = (0.002F * phase_left) + 1e-4F + (1 / (100 + done));
    return hyper;
  }
  // A small error in a round of few dice is a large hole, and more mixing makes it smaller.
  const float phase_left = left / static_cast<float>(1 - kEndgamesFrom);
  hyper.step = annealed(1.6e-3F * warm_up, phase_left);
  hyper.entropy = 0.009F;
  hyper.endgame_share = 0.65F;
  hyper.equity_step = (4e-4F * phase_left) + 5e-5F;
  return hyper;
}

}  // namespace

Hyperparameters hyperparameters_at(const TrainingPlan& plan, double progress,
                                   std::uint64_t updates) {
  return (plan.kind == NetworkKind::kRanges ? for_ranges : for_deals)(plan, progress, updates);
}

}  // namespace dudo::train
