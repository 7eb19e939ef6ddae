#include "dudo/train/trainer.hpp"

#include <algorithm>
#include <utility>

#include "dudo/support/error.hpp"
#include "dudo/support/parallel.hpp"
#include "play/bots/master.hpp"
#include "train/deal_rollout.hpp"
#include "train/optimizer.hpp"
#include "train/range_walk.hpp"

namespace dudo {
namespace {

// An update is split into parts that are summed in order, whichever threads play them.
constexpr int kParts = 8;
constexpr int kWalksInPart = 16;
constexpr int kTablesInPart = 64;
constexpr int kRoundsAtTable = 2;
constexpr std::string_view kCheckpointFile = "training";

/// What a checkpoint holds.
struct TrainingState {
  explicit TrainingState(network::TrainedNetwork start)
      : network(std::move(start)),
        average(network.policy),
        moments(average.weights.size()),
        equity_moments(network.equity.weights.size()) {}

  std::array<std::span<float>, 7> arrays() {
    return {network.policy.weights, average.weights,     moments.mean,         moments.square,
            network.equity.weights, equity_moments.mean, equity_moments.square};
  }

  std::uint64_t updates = 0;
  network::TrainedNetwork network;
  network::Network average;
  train::Adam moments;
  train::Adam equity_moments;
  std::vector<train::Game> games;  ///< Only training on deals plays whole matches.
};

/// The network that every opponent plays, if that is one trained on ranges.
const network::TrainedNetwork* opposing_network(const TrainingPlan& plan) {
  const network::TrainedNetwork* found = nullptr;
  for (const auto& opponent : plan.opponents) {
    const auto* master = dynamic_cast<const RangeBot*>(opponent.get());
    if (master == nullptr || master->model().network().others) return nullptr;
    if (found != nullptr && found->policy.weights != master->model().network().policy.weights) {
      return nullptr;
    }
    found = &master->model().network();
  }
  return found;
}

network::TrainedNetwork first_network(const TrainingPlan& plan, Random& random) {
  network::TrainedNetwork first = plan.start
                                      ? network::load(*plan.start)
                                      : network::TrainedNetwork{train::random_network(
                                            plan.kind, plan.width, Random(random.next(), 0))};
  if (first.kind() == NetworkKind::kDeals) {
    first.equity = MatchEquity(MatchEquity::Detail::kPenalty);
  } else if (plan.opponents.empty()) {
    first.others.reset();
  } else {
    const network::TrainedNetwork* model = opposing_network(plan);
    if (model == nullptr) model = plan.start ? &first : network::shipped(first.kind()).get();
    first.others = network::Network(model->expert());
    first.equity = MatchEquity(model->equity);
  }
  return first;
}

void check_plan(const TrainingPlan& plan) {
  if (!plan.opponents.empty() && (plan.opponents.size() != plan.matches.size() ||
                                  std::ranges::count(plan.opponents, nullptr) > 0)) {
    throw InputError("training needs no opponents, or one for each of its " +
                     std::to_string(plan.matches.size()) + " matches");
  }
  if (!(plan.disguise >= 0 && plan.disguise <= 1)) {
    throw InputError("disguise must be from 0 to 1, not " + std::to_string(plan.disguise));
  }
  if (plan.disguise > 0 &&
      (plan.kind != NetworkKind::kRanges || opposing_network(plan) == nullptr ||
       !plan.opponents[0]->reads_past())) {
    throw InputError("a disguise needs training on ranges, against a master that reads the table");
  }
}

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

NetworkKind network_kind(const std::filesystem::path& file) { return network::load(file).kind(); }

NetworkKind suitable_kind(const TrainingPlan& plan) {
  const bool listed = std::ranges::all_of(plan.matches, [](const Match& match) {
    return network::HandTable::lists(match.rules().faces, std::ranges::max(match.dice()));
  });
  const bool quick = plan.opponents.empty() || opposing_network(plan) != nullptr;
  return listed && quick ? NetworkKind::kRanges : NetworkKind::kDeals;
}

struct Trainer::State {
  TrainingPlan plan;
  TrainingState learned;
  std::vector<train::NaiveOpponent> naive_players{};
  bool opponent_is_expert = opposing_network(plan) != nullptr;
  std::array<train::DealRollout, kParts> rollouts{};  // By thread,
  std::array<train::RangeWalk, kParts> walks{};       // as are these.
  std::array<train::Gradients, kParts> gradients{};
};

Trainer::Trainer(TrainingPlan plan) {
  Random random(plan.seed, 0);
  TrainingState learned(first_network(plan, random));
  plan.kind = learned.network.kind();
  if (plan.matches.empty()) plan.matches = training_matches(plan.kind);
  check_plan(plan);
  while (plan.kind == NetworkKind::kDeals && learned.games.size() < kParts * kTablesInPart) {
    learned.games.push_back(train::start_game(plan, random));
  }
  state_ = std::make_unique<State>(State{.plan = std::move(plan), .learned = std::move(learned)});
  state_->naive_players = train::naive_opponents(state_->plan.matches, random);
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
  network::Network& policy = learned.network.policy;
  std::vector<float>& equity = learned.network.equity.weights;
  const std::uint64_t updates = learned.updates + 1;
  const train::Hyperparameters hyper = train::hyperparameters_at(plan, progress, updates);
  const train::Backward backward(policy);
  const train::UpdateInputs update{.plan = plan,
                                   .network = learned.network,
                                   .average = learned.average,
                                   .backward = backward,
                                   .naive_players = state_->naive_players,
                                   .opponent_is_expert = state_->opponent_is_expert,
                                   .hyper = hyper};
  std::array<train::Deferred, kParts> deferred;
  run_parallel(kParts, threads, [&](std::uint64_t part, int thread) {
    train::Gradients& gradients = state_->gradients[part];
    gradients.gradient.assign(policy.weights.size(), 0);
    gradients.equity_gradient.assign(equity.size(), 0);
    gradients.totals = {};
    gradients.deferred = differentiate ? &deferred[part] : nullptr;
    Random random(plan.seed, (updates * kParts) + part);
    if (plan.kind == NetworkKind::kRanges) {
      state_->walks[thread].learn(update, kWalksInPart, random, gradients);
      return;
    }
    const auto games = std::span(learned.games).subspan(part * kTablesInPart, kTablesInPart);
    for (int round = 0; round < kRoundsAtTable; ++round) {
      state_->rollouts[thread].play_round(update, games, random, gradients);
    }
  });
  train::Gradients& sum = state_->gradients[0];
  for (int part = 1; part < kParts; ++part) add(sum, state_->gradients[part]);
  if (differentiate) sum.gradient = train::gradient_from(differentiate, policy, deferred);

  train::ascend(policy, sum.gradient, learned.moments, hyper.step, updates);
  learned.equity_moments.ascend(equity, sum.equity_gradient, 0,
                                static_cast<int>(sum.equity_gradient.size()), hyper.equity_step,
                                updates);
  for (std::size_t i = 0; i < sum.gradient.size(); ++i) {
    float& mean = learned.average.weights[i];
    mean += hyper.averaging * (policy.weights[i] - mean);
  }
  learned.updates = updates;
  return sum.totals;
}

std::uint64_t Trainer::updates() const { return state_->learned.updates; }

std::string Trainer::network() const {
  network::TrainedNetwork network = state_->learned.network;
  network.policy = state_->learned.average;
  return network::to_bytes(network);
}

std::string Trainer::checkpoint() const {
  TrainingState& learned = state_->learned;
  network::FileWriter file = network::start_file(kCheckpointFile, state_->plan.kind);
  file.write(learned.updates);
  for (const std::span array : learned.arrays()) file.write_all(array);
  train::write_games(file, learned.games);
  return network::finish_file(std::move(file));
}

void Trainer::resume(std::string_view checkpoint) {
  const TrainingPlan& plan = state_->plan;
  auto [kind, file] = network::open_file(checkpoint, kCheckpointFile, "the checkpoint");
  file.require(kind == plan.kind);
  TrainingState learned = state_->learned;
  learned.updates = file.read<std::uint64_t>();
  for (std::span array : learned.arrays()) file.read_all(array);
  train::read_games(file, plan, learned.games);
  file.finish();
  state_->learned = std::move(learned);
}

}  // namespace dudo
