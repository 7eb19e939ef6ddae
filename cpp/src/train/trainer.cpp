#include "dudo/train/trainer.hpp"

#include <algorithm>
#include <utility>

#include "dudo/support/error.hpp"
#include "dudo/support/parallel.hpp"
#include "network/files.hpp"
#include "train/optimizer.hpp"
#include "train/rollout.hpp"
#include "train/schedule.hpp"

namespace dudo {
namespace {

// An update is split into parts that are summed in order, whichever threads play them.
constexpr int kParts = 8;
constexpr int kTablesInPart = 64;
constexpr int kRoundsAtTable = 2;
constexpr int kCautiousPlayers = 4096;
constexpr int kNaivePlayers = 3 * kCautiousPlayers;
constexpr std::string_view kCheckpointKind = "training";

/// What a checkpoint holds.
struct TrainingState {
  explicit TrainingState(const network::Network& start)
      : network(start),
        average(start),
        moments(start.weights.size()),
        equity_moments(equity.weights.size()) {}

  auto arrays() {
    return std::array{&network.weights,      &average.weights, &moments.mean,
                      &moments.square,       &equity.weights,  &equity_moments.mean,
                      &equity_moments.square};
  }

  std::uint64_t updates = 0;
  network::Network network;
  network::Network average;
  train::Adam moments;
  LearnedEquity equity;
  train::Adam equity_moments;
  std::vector<train::Game> games;
};

void add(Floats& to, const Floats& from, float scale) {
  DUDO_KERNELS(network).add_scaled(to.data(), from.data(), scale, static_cast<int>(to.size()));
}

void add(train::Gradients& to, const train::Gradients& from) {
  add(to.gradient, from.gradient, 1);
  add(to.equity_gradient, from.equity_gradient, 1);
  to.totals.decisions += from.totals.decisions;
  to.totals.matches += from.totals.matches;
  to.totals.entropy += from.totals.entropy;
  to.totals.critic_error += from.totals.critic_error;
  to.totals.gain += from.totals.gain;
}

}  // namespace

struct Trainer::State {
  TrainingPlan plan;
  TrainingState learned;
  std::vector<NaivePlayer> naive_players{};
  std::array<train::RolloutBatch, kParts> rollouts{};  // By thread.
  std::array<train::Gradients, kParts> gradients{};
};

Trainer::Trainer(TrainingPlan plan) {
  if (plan.matches.empty()) throw InputError("training needs at least one match");
  if (!plan.opponents.empty() && (plan.opponents.size() != plan.matches.size() ||
                                  std::ranges::count(plan.opponents, nullptr) > 0)) {
    throw InputError("training needs no opponents, or one for each of its " +
                     std::to_string(plan.matches.size()) + " matches");
  }
  Random random(plan.seed, 0);
  TrainingState learned(plan.start ? network::load(*plan.start)
                                   : train::random_network(plan.width, Random(random.next(), 0)));
  for (int table = 0; table < kParts * kTablesInPart; ++table) {
    learned.games.push_back(train::start_game(plan, random));
  }
  state_ = std::make_unique<State>(State{.plan = std::move(plan), .learned = std::move(learned)});
  for (int i = 0; i < kNaivePlayers; ++i) {
    using enum NaivePlayer::Style;
    state_->naive_players.emplace_back(i < kCautiousPlayers ? kCautious : kBold, random);
  }
}

Trainer::Trainer(Trainer&&) noexcept = default;
Trainer& Trainer::operator=(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

TrainingTotals Trainer::update(double progress, int threads, const Differentiate& differentiate) {
  if (!(progress >= 0 && progress <= 1)) {
    throw InputError("progress must be from 0 to 1, not " + std::to_string(progress));
  }
  const TrainingPlan& plan = state_->plan;
  TrainingState& learned = state_->learned;
  const std::uint64_t updates = learned.updates + 1;
  const train::Hyperparameters hyper = train::hyperparameters_at(plan, progress, updates);
  const train::Backward backward(learned.network);
  const train::UpdateInputs update{.plan = plan,
                                   .network = learned.network,
                                   .average = learned.average,
                                   .backward = backward,
                                   .equity = learned.equity,
                                   .naive_players = state_->naive_players,
                                   .hyper = hyper};
  std::array<train::Deferred, kParts> deferred;
  run_parallel(kParts, threads, [&](std::uint64_t part, int thread) {
    train::Gradients& gradients = state_->gradients[part];
    gradients.gradient.assign(learned.network.weights.size(), 0);
    gradients.equity_gradient.assign(learned.equity.weights.size(), 0);
    gradients.totals = {};
    gradients.deferred = differentiate ? &deferred[part] : nullptr;
    Random random(plan.seed, (updates * kParts) + part);
    const auto games = std::span(learned.games).subspan(part * kTablesInPart, kTablesInPart);
    for (int round = 0; round < kRoundsAtTable; ++round) {
      state_->rollouts[thread].play_round(update, games, random, gradients);
    }
  });
  train::Gradients& sum = state_->gradients[0];
  for (int part = 1; part < kParts; ++part) add(sum, state_->gradients[part]);
  if (differentiate) sum.gradient = train::gradient_from(differentiate, learned.network, deferred);

  train::ascend(learned.network, sum.gradient, learned.moments, hyper.step, updates);
  learned.equity_moments.ascend(learned.equity.weights, sum.equity_gradient, 0,
                                static_cast<int>(sum.equity_gradient.size()), hyper.equity_step,
                                updates);
  for (std::size_t i = 0; i < sum.gradient.size(); ++i) {
    float& mean = learned.average.weights[i];
    mean += hyper.averaging * (learned.network.weights[i] - mean);
  }
  learned.updates = updates;
  return sum.totals;
}

std::uint64_t Trainer::updates() const { return state_->learned.updates; }

std::string Trainer::network() const { return network::to_bytes(state_->learned.average); }

std::string Trainer::checkpoint() const {
  TrainingState& learned = state_->learned;
  network::FileWriter file = network::start_file(kCheckpointKind);
  file.write(learned.updates);
  for (const Floats* array : learned.arrays()) file.write_all(*array);
  for (const train::Game& game : learned.games) {
    file.write<std::int32_t>(game.match);
    file.write<std::int32_t>(game.learner);
    file.write_all(game.table.snapshot());
  }
  return network::finish_file(std::move(file));
}

void Trainer::resume(std::string_view checkpoint) {
  const TrainingPlan& plan = state_->plan;
  network::FileReader file = network::open_file(checkpoint, kCheckpointKind, "the checkpoint");
  TrainingState learned = state_->learned;
  learned.updates = file.read<std::uint64_t>();
  for (Floats* array : learned.arrays()) file.read_all(*array);
  for (train::Game& game : learned.games) {
    game.match = file.read<std::int32_t>();
    game.learner = file.read<std::int32_t>();
    file.require(game.match >= 0 && game.match < std::ssize(plan.matches));
    const Match& match = plan.matches[game.match];
    file.require(plan.opponents.empty() ? game.learner == kNoSeat
                                        : game.learner >= 0 && game.learner < match.players());
    Table::Snapshot snapshot{};
    file.read_all(snapshot);
    game.table = Table::from_snapshot(match, snapshot);
    file.require(!game.table.over());
  }
  file.finish();
  state_->learned = std::move(learned);
}

}  // namespace dudo
