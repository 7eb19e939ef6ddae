// Training on ranges, against plain models that go hand by hand in double precision.

#include <algorithm>
#include <cmath>
#include <vector>

#include "dudo/game/table.hpp"
#include "opponents/table_model.hpp"
#include "testing.hpp"
#include "train/optimizer.hpp"
#include "train/range_walk.hpp"

namespace dudo::network {
namespace {

Floats uniform_noise(std::size_t size, double bound, Random& random) {
  Floats floats(size);
  for (float& each : floats) each = static_cast<float>(bound * ((2 * random.unit()) - 1));
  return floats;
}

/// A table of three with calza, after two claims.
struct MidRound {
  MidRound() {
    position.claim(claim(1, 3));
    position.claim(claim(2, 2));
    play.offer(position);
  }

  Match match{Rules::preset("perudo-boxed", 4), {2, 3, 6}};
  Position position{match, std::vector{2, 3, 6}, 0};
  HandPlay play;
};

TrainedNetwork lively_network() {
  TrainedNetwork network{train::random_network(NetworkKind::kRanges, 16, Random(1, 0))};
  const Shape::Layer& output = network.policy.shape.output;
  for (int i = output.first; i < output.end(); ++i) network.policy.weights[i] *= 10;
  return network;
}

}  // namespace

TEST_CASE("the slopes of a head's outputs agree with finite differences") {
  MidRound round;
  HandPlay& play = round.play;
  Random random(2, 0);
  constexpr int kStride = RangeHead::kOutputs;
  constexpr int kRaise = 3;
  Floats outputs = uniform_noise(std::size_t{4} * kStride, 0.3, random);
  // As in training, the padding has no slope.
  Floats worth = uniform_noise(play.start_of(play.menu.size() + 1), 1, random);
  for (std::size_t cell = 0; cell < worth.size(); ++cell) {
    if (cell % play.hands->width() >= play.hands->hands().size()) worth[cell] = 0;
  }
  const float* value_worth = &worth[play.cells()];
  RangeHead head;
  const auto objective = [&] {
    Floats values(play.cells());
    head.find_play({outputs.data(), kStride}, play);
    head.find_values({outputs.data(), kStride}, play, std::array<ByOwnCount, 2>{}, values.data());
    double sum = 0;
    for (std::size_t cell = 0; cell < play.cells(); ++cell)
      sum += worth[cell] * head.scores()[cell];
    for (int hand = 0; hand < play.hands->width(); ++hand) {
      sum += value_worth[hand] * values[play.start_of(kRaise) + hand];
    }
    return sum;
  };
  objective();
  Floats slopes(outputs.size());
  head.pass_back({outputs.data(), kStride}, play, worth.data(), kRaise, value_worth, slopes.data());

  constexpr float kStep = 2e-3F;
  int large = 0;
  for (std::size_t i = 0; i < outputs.size(); i += 3) {
    CAPTURE(i);
    const float before = outputs[i];
    outputs[i] = before + kStep;
    const double above = objective();
    outputs[i] = before - kStep;
    CHECK((above - objective()) / (2 * kStep) ==
          Near{slopes[i], 0.1 + (0.02 * std::abs(slopes[i]))});
    outputs[i] = before;
    large += std::abs(slopes[i]) > 2 ? 1 : 0;
  }
  CHECK(large > 50);
}

TEST_CASE("a decision's slopes are the regularised policy gradient, with longer steps when rare") {
  constexpr int kChoices = 5;
  constexpr int kWidth = 32;
  constexpr int kDrawn = 2;
  constexpr double kDrawnChance = 0.4;
  constexpr double kEntropy = 0.05;
  constexpr double kBarrier = 0.02;
  Random random(3, 0);
  const Floats scores = uniform_noise(std::size_t{kChoices} * kWidth, 2, random);
  const Floats values = uniform_noise(scores.size(), 1, random);
  const Floats found = uniform_noise(kWidth, 1, random);
  const Floats weights(kWidth, 1);

  // The plain objective of one hand: the drawn choice's value is corrected by importance.
  using ByRow = std::array<double, kChoices>;
  const auto softmax = [](ByRow row) {
    double sum = 0;
    for (double& each : row) sum += each = std::exp(each);
    for (double& each : row) each /= sum;
    return row;
  };
  const auto objective = [&](int hand, const ByRow& row) {
    const ByRow chances = softmax(row);
    double sum = chances[kDrawn] * (found[hand] - values[(kDrawn * kWidth) + hand]) / kDrawnChance;
    for (int choice = 0; choice < kChoices; ++choice) {
      sum += chances[choice] * values[(choice * kWidth) + hand];
      sum += ((kBarrier / kChoices) - (kEntropy * chances[choice])) * std::log(chances[choice]);
    }
    return sum;
  };

  for_each_instruction_set([&] {
    Floats chances(scores.size());
    Floats slopes = values;
    Floats hand_values = found;
    Floats surprises(kWidth);
    DUDO_KERNELS(hand_play).softmax(chances.data(), scores.data(), kChoices, kWidth);
    DUDO_KERNELS(hand_play).policy_gradient({.chances = chances.data(),
                                             .scores = scores.data(),
                                             .values = slopes.data(),
                                             .choices = kChoices,
                                             .width = kWidth,
                                             .weights = weights.data(),
                                             .drawn = kDrawn,
                                             .drawn_chance = kDrawnChance,
                                             .hand_values = hand_values.data(),
                                             .surprises = surprises.data(),
                                             .entropy = kEntropy,
                                             .barrier = kBarrier});
    for (int hand = 0; hand < kWidth; ++hand) {
      ByRow row{};
      for (int choice = 0; choice < kChoices; ++choice)
        row[choice] = scores[(choice * kWidth) + hand];
      const ByRow plain = softmax(row);
      ByRow steps{};
      double level = 0;
      double leverage = 0;
      for (int choice = 0; choice < kChoices; ++choice) {
        ByRow moved = row;
        moved[choice] += 1e-6;
        const double length = 1 / std::sqrt(plain[choice] + 0.003);
        level += steps[choice] = length * (objective(hand, moved) - objective(hand, row)) / 1e-6;
        leverage += length * plain[choice];
      }
      for (int choice = 0; choice < kChoices; ++choice) {
        // The steps add up to nothing. The kernel's square root is rough.
        const double lever = plain[choice] / std::sqrt(plain[choice] + 0.003) / leverage;
        const double margin =
            0.002 + (0.05 * std::ranges::max(steps)) - (0.05 * std::ranges::min(steps));
        CHECK(chances[(choice * kWidth) + hand] == Near{plain[choice], 1e-5});
        CHECK(slopes[(choice * kWidth) + hand] == Near{steps[choice] - (lever * level), margin});
      }
    }
  });
}

TEST_CASE("a naive player plays all hands at once as it plays each") {
  MidRound round;
  Random random(4, 0);
  for (int player = 0; player < 5; ++player) {
    const NaivePlayer naive(Habits::draw(random));
    naive.find_play(round.position, round.play);
    for (const Hand hand : round.play.hands->hands()) {
      ActionMix mix;
      naive.probabilities({round.position, round.position.player(), hand}, mix);
      for (const auto& [action, probability] : mix) {
        const int choice = round.play.menu.nearest(action);
        REQUIRE(round.play.row(choice)[round.play.hands->index(hand)] == Near{probability, 1e-5});
        REQUIRE(naive.chance(round.position, round.play.menu, hand, choice) ==
                Near{probability, 1e-5});
      }
    }
  }
}

TEST_CASE("the public belief is Bayes' rule over kinds and hands") {
  const TrainedNetwork network = lively_network();
  const Match match(
      Rules{.faces = 4, .order = Order::kWildHigh, .wild_claims = WildClaims::kCancel}, {3, 2});
  Position position(match, std::vector{3, 2}, 0);
  Random random(5, 0);
  TableReading reading{};
  reading[0] = {.lean = 0.4F, .habits = KindOdds().habits()};
  const HandTable& hands = HandTable::of(match.rules(), 3);
  std::vector<double> as_expert;
  std::vector<double> as_naive;
  for (const float odds : hands.odds()) {
    as_expert.push_back(0.6 * odds);
    as_naive.push_back(0.4 * odds);
  }
  RoundModel model(network);
  for (const Claim made : {claim(1, 3), claim(1, 1), claim(2, 2)}) {
    const HandPlay& expert = model.at(position, reading).expert;
    const int choice = expert.menu.nearest(made);
    for (int hand = 0; position.player() == 0 && hand < std::ssize(hands.hands()); ++hand) {
      as_expert[hand] *= expert.row(choice)[hand];
      as_naive[hand] *=
          NaivePlayer(reading[0].habits).chance(position, expert.menu, hands.hands()[hand], choice);
    }
    position.claim(made);
  }

  double all = 0;
  double naive = 0;
  double one_two = 0;  // No face is wild any more.
  for (int hand = 0; hand < std::ssize(hands.hands()); ++hand) {
    all += as_expert[hand] + as_naive[hand];
    naive += as_naive[hand];
    if (hands.hands()[hand].showing(face_of(2)) == 1) one_two += as_expert[hand] + as_naive[hand];
  }
  const SeatBelief belief = model.at(position, reading).belief.seats()[0];
  CHECK(belief.naive == Near{naive / all, 1e-4});
  CHECK(belief.counts[1][1] == Near{one_two / all, 1e-4});
  CHECK(RoundModel(network).at(position, reading).belief.seats()[0].counts == belief.counts);
}

TEST_CASE("walks over ranges value a round as dealing it does") {
  // The learner explores, and a critic that knows nothing would bias a value that is clipped, so
  // the equity's gradient is the thing to compare: it sums the calls alone.
  TrainedNetwork network = lively_network();
  const Match match(Rules{.faces = 3, .calza = true}, {1, 1, 1});
  // An equity that is wrong about the first round has much to learn.
  network.equity.add_gradient(RoundStart(Table(match, Random(0, 0)).position()), kNoSeat,
                              {0.2F, 0, -0.2F}, network.equity.weights);
  const TrainingPlan plan{.matches = {match}};
  const train::Backward backward(network.policy);
  train::Hyperparameters hyper = train::hyperparameters_at(plan, 0, 1);
  hyper.naive_share = 0;
  hyper.exploring = 0.3F;
  train::Gradients walked{.gradient = Floats(network.policy.weights.size()),
                          .equity_gradient = Floats(network.equity.weights.size())};
  const train::UpdateInputs update{.plan = plan,
                                   .network = network,
                                   .average = network.policy,
                                   .backward = backward,
                                   .naive_players = {},
                                   .opponent_is_expert = false,
                                   .hyper = hyper};
  constexpr int kRounds = 2500;
  Random random(6, 0);
  train::RangeWalk().learn(update, kRounds, random, walked);

  Floats dealt(network.equity.weights.size());
  RoundModel model(network);
  for (int round = 0; round < kRounds; ++round) {
    const Position start = train::TrainingRound::draw(update, random).start;
    const std::vector dice{start.dice(0), start.dice(1), start.dice(2)};
    Table table(match, Random(7, round), dice, start.opener());
    while (table.rounds_played() == 0) {
      const HandPlay& play = model.at(table.position(), {}).expert;
      ActionMix mix;
      for (int choice = 0; choice < play.menu.size(); ++choice) {
        mix.push_back({play.menu.action(choice),
                       play.row(choice)[play.hands->index(table.hand(table.player()))]});
      }
      table.apply(sample(mix, random));
    }
    BySeat change = network.equity.estimates(RoundStart(table.position()));
    for (Seat seat = 0; seat < 3; ++seat)
      change[seat] -= network.equity.estimates(RoundStart(start))[seat];
    network.equity.add_gradient(RoundStart(start), kNoSeat, change, dealt);
  }
  CHECK(std::ranges::max(dealt) / kRounds > 0.1);
  for (std::size_t i = 0; i < dealt.size(); ++i) {
    REQUIRE(walked.equity_gradient[i] / kRounds == Near{dealt[i] / kRounds, 0.02});
  }
}

}  // namespace dudo::network
