#include "train/batch.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dudo/support/error.hpp"

namespace dudo::train {
namespace {

void add_row(TrainingBatch::SparseMatrix& matrix, int row, std::span<const kernels::Term> terms) {
  for (const auto [index, value] : terms) {
    matrix.rows.push_back(row);
    matrix.columns.push_back(index);
    matrix.values.push_back(value);
  }
}

}  // namespace

void Deferred::add(const network::Shape& shape, const network::Inputs& batch,
                   const Floats& face_slopes) {
  batches.push_back(batch);
  for (int face = 0; face < batch.total_faces(); ++face) {
    const float* first = &face_slopes[(face * shape.face_stride()) + shape.output.to];
    slopes.insert(slopes.end(), first, first + shape.output.outputs);
  }
}

Floats gradient_from(const Differentiate& differentiate, const network::Network& network,
                     std::span<const Deferred> parts) {
  TrainingBatch batch;
  batch.weights = network.weights;
  const auto describe = [&](const network::Shape::Layer& layer) {
    batch.layers.push_back({layer.inputs, layer.outputs, layer.biased ? 1 : 0});
  };
  describe(network.shape.face);
  describe(network.shape.table);
  std::ranges::for_each(network.shape.dense(), describe);
  int decision = 0;
  for (const Deferred& part : parts) {
    batch.slopes.insert(batch.slopes.end(), part.slopes.begin(), part.slopes.end());
    for (const network::Inputs& inputs : part.batches) {
      for (int entry = 0; entry < inputs.size(); ++entry, ++decision) {
        for (int row = 0; row < inputs[entry].faces; ++row) {
          add_row(batch.face_inputs, static_cast<int>(batch.decisions.size()),
                  inputs.face(entry, row));
          batch.decisions.push_back(decision);
          batch.pool_shares.push_back(inputs[entry].pool_share());
          batch.claimed.push_back(row == inputs[entry].claimed_row ? 1.0F : 0.0F);
        }
        add_row(batch.table_inputs, decision, inputs.table(entry));
      }
    }
  }
  const std::vector<float> gradient = differentiate(batch);
  if (gradient.size() != network.weights.size() ||
      !std::ranges::all_of(gradient, [](float slope) { return std::isfinite(slope); })) {
    throw InputError("a gradient must be " + std::to_string(network.weights.size()) +
                     " finite numbers");
  }
  return {gradient.begin(), gradient.end()};
}

}  // namespace dudo::train
