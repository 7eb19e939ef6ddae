#include "dudo/train/trainer.hpp"

#include <algorithm>
#include <utility>

#include "dudo/support/error.hpp"
#include "dudo/support/parallel.hpp"
#include "network/flat_file.hpp"
#include "train/optimizer.hpp"
#include "train/room.hpp"
#include "train/schedule.hpp"

namespace dudo {
namespace {

// An update is split into parts that are summed in order, whichever threads play them.
constexpr int kParts = 8;
constexpr int kTablesInPart = 64;
constexpr int kRoundsAtTable = 2;
constexpr int kCautiousStrangers = 4096;
constexpr int kStrangers = 3 * kCautiousStrangers;
constexpr std::string_view kCheckpointKind = "training";

/// What a checkpoint holds.
struct Learned {
  explicit Learned(const network::Network& start)
      : network(start),
        average(start),
        moments(start.weights.size()),
        outlook_moments(outlook.weights.size()) {}

  auto arrays() {
    return std::array{&network.weights,       &average.weights, &moments.mean,
                      &moments.square,        &outlook.weights, &outlook_moments.mean,
                      &outlook_moments.square};
  }

  std::uint64_t updates = 0;
  network::Network network;
  network::Network average;
  train::Adam moments;
  train::Outlook outlook;
  train::Adam outlook_moments;
  std::vector<train::Game> games;
};

void add(network::Floats& to, const network::Floats& from, float scale) {
  DUDO_KERNELS(network).add_scaled(to.data(), from.data(), scale, static_cast<int>(to.size()));
}

void add(train::Findings& to, const train::Findings& from) {
  add(to.gradient, from.gradient, 1);
  add(to.outlook_gradient, from.outlook_gradient, 1);
  to.totals.decisions += from.totals.decisions;
  to.totals.matches += from.totals.matches;
  to.totals.entropy += from.totals.entropy;
  to.totals.critic_error += from.totals.critic_error;
  to.totals.gain += from.totals.gain;
}

}  // namespace

struct Trainer::State {
  TrainingPlan plan;
  Learned learned;
  std::vector<train::Stranger> strangers{};
  std::array<train::Room, kParts> rooms{};  // By thread.
  std::array<train::Findings, kParts> findings{};
};

Trainer::Trainer(TrainingPlan plan) {
  if (plan.matches.empty()) throw InputError("training needs at least one match");
  if (!plan.opponents.empty() && (plan.opponents.size() != plan.matches.size() ||
                                  std::ranges::count(plan.opponents, nullptr) > 0)) {
    throw InputError("training needs no opponents, or one for each of its " +
                     std::to_string(plan.matches.size()) + " matches");
  }
  Random random(plan.seed, 0);
  Learned learned(plan.start ? network::load(*plan.start)
                             : train::random_network(plan.width, Random(random.next(), 0)));
  for (int table = 0; table < kParts * kTablesInPart; ++table) {
    learned.games.push_back(train::start_game(plan, random));
  }
  state_ = std::make_unique<State>(State{.plan = std::move(plan), .learned = std::move(learned)});
  for (int i = 0; i < kStrangers; ++i) {
    using enum train::Stranger::Temper;
    state_->strangers.emplace_back(i < kCautiousStrangers ? kCautious : kBold, random);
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
  Learned& learned = state_->learned;
  const std::uint64_t updates = learned.updates + 1;
  const train::Pace pace = train::pace(plan, progress, updates);
  const train::Backward backward(learned.network);
  const train::Lesson lesson{.plan = plan,
                             .network = learned.network,
                             .average = learned.average,
                             .backward = backward,
                             .outlook = learned.outlook,
                             .strangers = state_->strangers,
                             .pace = pace};
  std::array<train::Deferred, kParts> deferred;
  run_parallel(kParts, threads, [&](std::uint64_t part, int thread) {
    train::Findings& findings = state_->findings[part];
    findings.gradient.assign(learned.network.weights.size(), 0);
    findings.outlook_gradient.assign(learned.outlook.weights.size(), 0);
    findings.totals = {};
    findings.deferred = differentiate ? &deferred[part] : nullptr;
    Random random(plan.seed, (updates * kParts) + part);
    const auto games = std::span(learned.games).subspan(part * kTablesInPart, kTablesInPart);
    for (int round = 0; round < kRoundsAtTable; ++round) {
      state_->rooms[thread].play_round(lesson, games, random, findings);
    }
  });
  train::Findings& sum = state_->findings[0];
  for (int part = 1; part < kParts; ++part) add(sum, state_->findings[part]);
  if (differentiate) sum.gradient = train::gradient_from(differentiate, learned.network, deferred);

  train::climb(learned.network, sum.gradient, learned.moments, pace.step, updates);
  learned.outlook_moments.climb(learned.outlook.weights, sum.outlook_gradient, 0,
                                static_cast<int>(sum.outlook_gradient.size()), pace.outlook_step,
                                updates);
  for (std::size_t i = 0; i < sum.gradient.size(); ++i) {
    float& mean = learned.average.weights[i];
    mean += pace.averaging * (learned.network.weights[i] - mean);
  }
  learned.updates = updates;
  return sum.totals;
}

std::uint64_t Trainer::updates() const { return state_->learned.updates; }

std::string Trainer::network() const { return network::to_bytes(state_->learned.average); }

std::string Trainer::checkpoint() const {
  Learned& learned = state_->learned;
  network::FlatWriter file(kCheckpointKind);
  file.write(learned.updates);
  for (const network::Floats* array : learned.arrays()) file.write_all(*array);
  for (const train::Game& game : learned.games) {
    file.write<std::int32_t>(game.match);
    file.write<std::int32_t>(game.learner);
    file.write_all(game.table.snapshot());
  }
  return std::move(file).finish();
}

void Trainer::resume(std::string_view checkpoint) {
  const TrainingPlan& plan = state_->plan;
  network::FlatReader file(checkpoint, kCheckpointKind, "the checkpoint");
  Learned learned = state_->learned;
  learned.updates = file.read<std::uint64_t>();
  for (network::Floats* array : learned.arrays()) file.read_all(*array);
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
