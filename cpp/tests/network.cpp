#include "network/network.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "dudo/game/table.hpp"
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

/// Views from random play, with long rounds among them.
std::vector<Features> random_views(int from_each_match) {
  std::vector<Features> views;
  Random random(1, 0);
  for (const Match& match : varied_matches()) {
    Table table(match, Random(2, 0));
    for (int move = 0; move < from_each_match && !table.over(); ++move) {
      views.emplace_back(table.view(table.player()));
      const std::vector<Action> legal = table.position().legal_actions();
      table.apply(legal[random.below(std::min<std::uint32_t>(legal.size(), 5))]);
    }
  }
  return views;
}

struct Memory {
  Memory(const Shape& shape, std::size_t batch)
      : faces(batch * kMaxFaces * shape.face_stride()), views(batch * shape.view_stride()) {}
  Activations activations() { return {.faces = faces.data(), .views = views.data()}; }

  Floats faces;
  Floats views;
};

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
}

TEST_CASE("features stay within their tables, and a batch plays as its views do alone") {
  const std::vector<Features> views = random_views(60);
  const Network network = train::random_network(16, Random(4, 0));
  Memory memory(network.shape, views.size());
  network.forward(views, memory.activations());
  const int stride = network.shape.face_stride();
  int face = 0;
  for (const Features& view : views) {
    for (int row = 0; row <= view.faces(); ++row) {
      const int inputs = row < view.faces() ? face_inputs() : table_inputs();
      REQUIRE(std::ranges::all_of(view.face(row), [&](kernels::Term term) {
        return term.index >= 0 && term.index < inputs && std::abs(term.value) <= 5;
      }));
    }
    const float* outputs = &memory.faces[(face * stride) + network.shape.output.to];
    REQUIRE(view.menu().probabilities(outputs, stride) == network.probabilities(view));
    face += view.faces();
  }
}

TEST_CASE("backpropagation agrees with finite differences in every layer") {
  const std::vector<Features> views = random_views(8);
  Network network = train::random_network(16, Random(5, 0));
  const Shape shape = network.shape;
  Random random(6, 0);
  Memory memory(shape, views.size());
  Memory slopes(shape, views.size());
  const Floats worth = noise(slopes.faces.size(), random);
  const auto loss = [&] {
    network.forward(views, memory.activations());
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
  train::Backward(network).run(views, memory.activations(), slopes.activations(), gradient);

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
