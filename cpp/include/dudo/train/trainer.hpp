#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dudo/game/match.hpp"
#include "dudo/network/kind.hpp"
#include "dudo/play/bot.hpp"

namespace dudo {

/// The matches that the shipped networks are trained on: tables of 2 to 10, mostly under the
/// presets. A match is listed as often as it should be drawn.
std::vector<Match> training_matches(NetworkKind kind = NetworkKind::kRanges);

/// The default plan makes a shipped network in this many updates, each at the progress of those
/// before it.
constexpr int shipped_updates(NetworkKind kind) {
  return kind == NetworkKind::kRanges ? 130'000 : 60'000;
}
constexpr int shipped_width(NetworkKind kind) { return kind == NetworkKind::kRanges ? 96 : 64; }

struct TrainingPlan {
  /// Each new match is drawn from these. None means those of `training_matches`.
  std::vector<Match> matches{};
  /// None for self-play. Or else a bot for each match, who fills every seat but the learner's.
  std::vector<std::shared_ptr<const Bot>> opponents{};
  /// A network file to start from. Without one, the weights start at random.
  std::optional<std::filesystem::path> start{};
  /// The size of a new network: a multiple of 16, up to 128.
  int width = 64;
  std::uint64_t seed = 0;
  /// That of a new network. One that is started from keeps its own.
  NetworkKind kind = NetworkKind::kRanges;
  /// Against a `master` that reads the table: what the learner is paid, in stakes, for each nat of
  /// evidence that it is naive. It then learns to act naive, and to strike once it is believed.
  double disguise = 0;
};

/// The kind of the network in a file. Throws FileError.
NetworkKind network_kind(const std::filesystem::path& file);
/// The kind that suits a plan: ranges, unless its hands are too many to list, or its opponent is
/// not a `master` that answers for all hands at once.
NetworkKind suitable_kind(const TrainingPlan& plan);

/// Sums over the play of one update.
struct TrainingTotals {
  std::uint64_t decisions = 0;
  std::uint64_t matches = 0;  ///< Those that ended.
  double entropy = 0;         ///< Over the decisions, in nats.
  double critic_error = 0;    ///< Over the decisions, squared.
  double gain = 0;            ///< Over the matches: wins against the opponent, less the fair share.
};

/// One update's decisions, for a program that finds the gradient elsewhere, as on a GPU. That is
/// the gradient of the sum of the network's outputs, each times its slope.
struct TrainingBatch {
  struct SparseMatrix {
    std::vector<std::int32_t> rows, columns;
    std::vector<float> values;
  };

  std::span<const float> weights;
  /// Each layer's inputs, its outputs, and 1 if biases follow its matrix, in the weights' order.
  std::vector<std::array<int, 3>> layers;
  SparseMatrix face_inputs;   ///< A row for each face of each decision.
  SparseMatrix table_inputs;  ///< A row for each decision.
  // By face:
  std::vector<std::int32_t> decisions;
  std::vector<float> pool_shares;
  std::vector<float> claimed;  ///< 1 for the face of the last claim.
  std::vector<float> slopes;   ///< One for each of the face's outputs.
};

/// Gives a batch's gradient, laid out as its weights.
using Differentiate = std::function<std::vector<float>(const TrainingBatch& batch)>;

/// Trains a network for `master`, by self-play or against an opponent. The result depends on the
/// plan and on each update's `progress`, and not on the threads or the instruction set.
class Trainer {
 public:
  /// Throws InputError.
  explicit Trainer(TrainingPlan plan);
  Trainer(Trainer&&) noexcept;
  Trainer& operator=(Trainer&&) noexcept;
  ~Trainer();

  /// Walks 128 rounds of ranges or plays 1,024 deals, and learns from them. `progress` runs from 0
  /// to 1 over the whole training, and sets the step and the bonus for mixing. Throws BotError.
  TrainingTotals update(double progress, int threads = 1, const Differentiate& differentiate = {});
  [[nodiscard]] std::uint64_t updates() const;

  /// The bytes of a network file, with a running mean of the recent weights.
  [[nodiscard]] std::string network() const;

  /// All that has been learned. Training goes on from it exactly as it would have.
  [[nodiscard]] std::string checkpoint() const;
  /// Takes up a checkpoint of the same plan. Throws InputError, and then changes nothing.
  void resume(std::string_view checkpoint);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dudo
