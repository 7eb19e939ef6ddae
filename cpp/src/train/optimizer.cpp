#include "train/optimizer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dudo::train {
namespace {

using Layer = network::Shape::Layer;

/// Scales every singular value of a tall matrix to about 1, by Newton-Schulz iteration.
void make_orthogonal(Floats& matrix, int rows, int columns) {
  const auto& kernel = DUDO_KERNELS(network);
  float norm = 1e-20F;
  for (const float entry : matrix) norm += entry * entry;
  const float shrink = 1 / std::sqrt(norm);
  for (float& entry : matrix) entry *= shrink;
  const int square = columns * columns;
  Floats gram(square);
  Floats factor(square);
  Floats next(matrix.size());
  const auto multiply = [&](Floats& out, kernels::Rows left, int step, const Floats& right) {
    kernel.multiply({.out = out.data(),
                     .out_stride = columns,
                     .left = left,
                     .left_step = step,
                     .right = {right.data(), columns},
                     .rows = static_cast<int>(out.size()) / columns,
                     .depth = &right == &matrix ? rows : columns,
                     .columns = columns});
  };
  for (int iteration = 0; iteration < 5; ++iteration) {
    multiply(gram, {matrix.data(), 1}, columns, matrix);
    multiply(factor, {gram.data(), columns}, 1, gram);
    for (int i = 0; i < square; ++i) factor[i] = (2.0315F * factor[i]) - (4.775F * gram[i]);
    for (int i = 0; i < square; i += columns + 1) factor[i] += 3.4445F;
    multiply(next, {matrix.data(), columns}, 1, factor);
    std::swap(matrix, next);
  }
}

void climb_orthogonally(std::span<float> weights, std::span<const float> gradient,
                        std::span<float> momentum, const Layer& layer, float step) {
  constexpr float kMomentum = 0.9F;
  Floats direction(layer.biases() - layer.first);
  for (int i = layer.first; i < layer.biases(); ++i) {
    momentum[i] = (kMomentum * momentum[i]) + gradient[i];
    direction[i - layer.first] = (kMomentum * momentum[i]) + gradient[i];
  }
  make_orthogonal(direction, layer.inputs, layer.outputs);
  // This makes the step about as long as Adam's.
  const float length = 0.2F * std::sqrt(static_cast<float>(layer.inputs));
  for (int i = layer.first; i < layer.biases(); ++i) {
    weights[i] += step * length * direction[i - layer.first];
  }
}

}  // namespace

void Adam::ascend(std::span<float> weights, std::span<const float> gradient, int first, int end,
                  float step, std::uint64_t updates) {
  // The first updates take plain means, which leaves no bias to correct.
  const float newest = 1 / static_cast<float>(updates);
  const float mean_rate = std::max(newest, 0.1F);
  const float square_rate = std::max(newest, 0.002F);
  for (int i = first; i < end; ++i) {
    // The offset keeps the moments of an unused input from becoming denormal, which is slow.
    const float slope = gradient[i] + 1e-15F;
    mean[i] += mean_rate * (slope - mean[i]);
    square[i] += square_rate * ((slope * slope) - square[i]);
    weights[i] += step * mean[i] / (std::sqrt(square[i]) + 1e-4F);
  }
}

void ascend(network::Network& network, std::span<const float> gradient, Adam& moments, float step,
            std::uint64_t updates) {
  const network::Shape& shape = network.shape;
  // Without decay, the weights of an input that seldom matters would wander off.
  constexpr float kDecay = 0.03F;
  for (float& weight : network.weights) weight -= step * kDecay * weight;
  int next = 0;
  for (const Layer& layer : shape.dense()) {
    if (layer.first == shape.output.first) break;
    moments.ascend(network.weights, gradient, next, layer.first, step, updates);
    climb_orthogonally(network.weights, gradient, moments.mean, layer, step);
    next = layer.biases();
  }
  moments.ascend(network.weights, gradient, next, shape.size(), step, updates);
}

network::Network random_network(NetworkKind kind, int width, Random random) {
  network::Network network(kind, width);
  const auto fill = [&](const Layer& layer, double bound) {
    for (int i = layer.first; i < layer.biases(); ++i) {
      network.weights[i] = static_cast<float>(bound * ((2 * random.unit()) - 1));
    }
  };
  fill(network.shape.face, 0.25);
  fill(network.shape.table, 0.15);
  for (const Layer& layer : network.shape.dense()) fill(layer, std::sqrt(4.0 / layer.inputs));
  fill(network.shape.output, 0.01);
  return network;
}

}  // namespace dudo::train
