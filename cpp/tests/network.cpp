#include "network/network.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "dudo/game/table.hpp"
#include "network/deal_features.hpp"
#include "opponents/public_belief.hpp"
#include "support/portable_exp.hpp"
#include "testing.hpp"
#include "train/backward.hpp"
#include "train/optimizer.hpp"

namespace dudo::network {
namespace {

Floats noise(std::size_t size, Random& random) {
  Floats floats(size);
  for (float& each : floats)
    each = random.below(3) == 0 ? 0 : static_cast<float>(random.unit() - 0.5);
  return floats;
}

/// What a network of some kind sees in random play, with long rounds among it.
struct Sample {
  Sample(NetworkKind kind, int from_each_match) {
    Random random(1, 0);
    const MatchEquity equity;
    for (const Match& match : matches_with_house_rules()) {
      Table table(match, Random(2, 0));
      for (int move = 0; move < from_each_match && !table.over(); ++move) {
        const Position& position = table.position();
        if (kind == NetworkKind::kDeals) {
          const View view = table.view(table.player());
          describe_deal(view, Menu(view), false, inputs);
        } else if (HandTable::lists(position)) {
          TableReading reading{};
          reading[position.opener()] = {.lean = 0.5F, .habits = Habits::draw(random)};
          PublicBelief belief;
          belief.start(position, reading);
          ChoiceOdds odds{};
          describe_ranges(position, Menu(position), belief.seats(),
                          RoundPayoffs(equity, RoundStart(position)), inputs, odds);
        }
        const std::vector<Action> legal = position.legal_actions();
        table.apply(legal[random.below(std::min<std::uint32_t>(legal.size(), 5))]);
      }
    }
  }

  Inputs inputs;
};

constexpr std::array kBothKinds{NetworkKind::kDeals, NetworkKind::kRanges};

}  // namespace

TEST_CASE("a product has the bits of plain sums taken in order") {
  Random random(3, 0);
  for (const auto& [rows, depth, columns] :
       {std::array{1, 128, 128}, std::array{1, 300, 16}, std::array{15, 7, 240}}) {
    const Floats left = noise(std::size_t{1} * rows * depth, random);
    const Floats right = noise(std::size_t{1} * depth * columns, random);
    const Floats start = noise(columns, random);
    Floats expected;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        float sum = start[column];
        for (int k = 0; k < depth; ++k) {
          // Volatile, so that no compiler fuses it with the addition.
          const volatile float term = left[(row * depth) + k] * right[(k * columns) + column];
          sum += term;
        }
        expected.push_back(std::max(sum, 0.0F));
      }
    }
    for_each_instruction_set([&] {
      Floats out(expected.size());
      DUDO_KERNELS(network).multiply({.out = out.data(),
                                      .out_stride = columns,
                                      .start = {.first = start.data()},
                                      .left = {left.data(), depth},
                                      .right = {right.data(), columns},
                                      .rows = rows,
                                      .depth = depth,
                                      .columns = columns,
                                      .rectify = true});
      CHECK(std::ranges::equal(out, expected));
    });
  }
}

TEST_CASE("exponentials agree with the C library's") {
  for_each_instruction_set([] {
    Floats values(400);
    for (int i = 0; i < 400; ++i) values[i] = static_cast<float>(i) / -10;
    const Floats given = values;
    DUDO_KERNELS(network).exponentiate(values.data(), 400);
    for (int i = 0; i < 400; ++i) CHECK(values[i] / std::exp(given[i]) == Near{1, 1e-5});
  });
  for (int i = -400; i <= 400; ++i) {
    const float x = static_cast<float>(i) / 10;
    CHECK(portable_exp(x) / std::exp(x) == Near{1, 2e-5});
  }
}

TEST_CASE("features stay within their tables, and a batch gives what its entries do alone") {
  for (const NetworkKind kind : kBothKinds) {
    const Inputs inputs = Sample(kind, 30).inputs;
    const Network network = train::random_network(kind, 16, Random(4, 0));
    Activations together;
    network.forward(inputs, together);
    Inputs fewer = inputs;
    Activations alone;
    for (int entry = inputs.size() - 1; entry >= 0; --entry) {
      for (int row = 0; row <= inputs[entry].faces; ++row) {
        const int size =
            (row < inputs[entry].faces ? network.shape.face : network.shape.table).inputs;
        REQUIRE(std::ranges::all_of(inputs.face(entry, row), [&](kernels::Term term) {
          return term.index >= 0 && term.index < size && std::abs(term.value) <= 5;
        }));
      }
      fewer.truncate(entry + 1);
      network.forward(fewer, alone, entry);
    }
    CHECK(alone.faces == together.faces);
  }
}

TEST_CASE("backpropagation agrees with finite differences in every layer") {
  NetworkKind kind{};
  SUBCASE("deals") { kind = NetworkKind::kDeals; }
  SUBCASE("ranges") { kind = NetworkKind::kRanges; }
  const Inputs inputs = Sample(kind, 4).inputs;
  Network network = train::random_network(kind, 16, Random(5, 0));
  const Shape shape = network.shape;
  Random random(6, 0);
  Activations memory;
  Activations slopes;
  slopes.fit(shape, inputs);
  const Floats worth = noise(slopes.faces.size(), random);
  const auto loss = [&] {
    network.forward(inputs, memory);
    double sum = 0;
    for (std::size_t i = 0; i < worth.size(); ++i) {
      if (static_cast<int>(i % shape.face_stride()) >= shape.output.to)
        sum += worth[i] * memory.faces[i];
    }
    return sum;
  };
  loss();
  slopes.faces = worth;
  Floats gradient(shape.size());
  train::Backward(network).run(inputs, memory, slopes, gradient);

  for (const Shape::Layer& layer : {shape.face, shape.table, shape.pool, shape.context,
                                    shape.broadcast, shape.merge, shape.refine, shape.output}) {
    CAPTURE(layer.first);
    // Half of the direction is the gradient's own, so that the slope along it is far from 0.
    constexpr float kStep = 1e-4F;
    const Floats weights = network.weights;
    const Floats other = noise(weights.size(), random);
    double predicted = 0;
    const auto moved = [&](float step) {
      predicted = 0;
      for (int i = layer.first; i < layer.end(); ++i) {
        const float direction = other[i] + (gradient[i] > 0 ? 0.5F : -0.5F);
        network.weights[i] = weights[i] + (step * direction);
        predicted += direction * gradient[i];
      }
      return loss();
    };
    const double measured = (moved(kStep) - moved(-kStep)) / (2 * kStep);
    CHECK(measured / predicted == Near{1, 0.02});
    network.weights = weights;
  }
}

}  // namespace dudo::network
