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

Hyperparameters for_ranges(const TrainingPlan& plan, double progress, std::uint64_t updates) {
  const bool exploiting = !plan.opponents.empty();
  const auto done = static_cast<float>(updates);
  const auto left = static_cast<float>(1 - progress);
  // A new network mixes more, until well past the middle of its training.
  const float youth = plan.start && !exploiting ? 0 : std::max(0.0F, (1.4F * left) - 0.4F);
  const float step = (exploiting ? 1e-3F : 3.5e-3F) * std::min(1.0F, done / 50);
  return {.step = step * (0.02F + (0.49F * left * (1 + left))),
          .entropy = (exploiting ? 0.001F : 0.005F) * portable_exp(1.7F * youth),
          .kl_penalty = 0,
          .barrier = exploiting ? 1e-4F : 2e-3F,
          .exploring = 0.8F,
          .naive_share = 0.45F,
          .equity_step = exploiting ? 0 : (0.002F * left) + 1e-4F + (1 / (100 + done)),
          .averaging = std::max(20 / (19 + done), exploiting ? 5e-3F : 4e-4F)};
}

}  // namespace

Hyperparameters hyperparameters_at(const TrainingPlan& plan, double progress,
                                   std::uint64_t updates) {
  return (plan.kind == NetworkKind::kRanges ? for_ranges : for_deals)(plan, progress, updates);
}

}  // namespace dudo::train
