#include "train/backward.hpp"

#include <algorithm>

namespace dudo::train {

using network::Activations;
using Layer = network::Shape::Layer;

Backward::Backward(const network::Network& network)
    : shape_(network.shape), transposed_(shape_.size() - shape_.pool.first) {
  for (const Layer& layer : shape_.dense()) {
    const float* from = &network.weights[layer.first];
    float* to = &transposed_[layer.first - shape_.pool.first];
    for (int in = 0; in < layer.inputs; ++in) {
      for (int out = 0; out < layer.outputs; ++out) to[(out * layer.inputs) + in] = *from++;
    }
  }
}

void Backward::run(const network::Inputs& batch, const Activations& activations,
                   Activations& slopes, std::span<float> gradient) const {
  const auto& kernel = DUDO_KERNELS(network);
  const int face_stride = shape_.face_stride();
  const int view_stride = shape_.view_stride();

  const auto add_rows = [&](float* sum, kernels::Rows rows, int count, int columns) {
    static constexpr float kOne = 1;
    kernel.multiply({.out = sum,
                     .start = {.first = sum},
                     .left = {.first = &kOne},
                     .left_step = 0,
                     .right = rows,
                     .rows = 1,
                     .depth = count,
                     .columns = columns});
  };
  // Gives a layer's weights their gradient, and its inputs their slopes. It takes the rows in
  // blocks, which stay in the first-level cache.
  enum class Inputs : std::uint8_t { kLinear, kRectified, kRectifiedAndShared };
  const auto through = [&](const Layer& layer, const float* values, float* slope, int stride,
                           int rows, Inputs inputs) {
    const int block = 12 * (256 / layer.outputs);
    for (; rows > 0; rows -= block) {
      const int count = std::min(rows, block);
      const kernels::Rows above{slope + layer.to, stride};
      float* weights = &gradient[layer.first];
      kernel.multiply({.out = weights,
                       .out_stride = layer.outputs,
                       .start = {weights, layer.outputs},
                       .left = {values + layer.from, 1},
                       .left_step = stride,
                       .right = above,
                       .rows = layer.inputs,
                       .depth = count,
                       .columns = layer.outputs});
      if (layer.biased) add_rows(&gradient[layer.biases()], above, count, layer.outputs);
      float* below = slope + layer.from;
      kernel.multiply({.out = below,
                       .out_stride = stride,
                       .start = {inputs == Inputs::kRectifiedAndShared ? below : nullptr, stride},
                       .left = above,
                       .right = {&transposed_[layer.first - shape_.pool.first], layer.inputs},
                       .rows = count,
                       .depth = layer.outputs,
                       .columns = layer.inputs,
                       .gate = inputs == Inputs::kLinear ? nullptr : values + layer.from});
      values += static_cast<std::ptrdiff_t>(count) * stride;
      slope += static_cast<std::ptrdiff_t>(count) * stride;
    }
  };
  const auto through_faces = [&](const Layer& layer, Inputs inputs) {
    through(layer, activations.faces.data(), slopes.faces.data(), face_stride, batch.total_faces(),
            inputs);
  };
  const auto through_views = [&](const Layer& layer, Inputs inputs) {
    through(layer, activations.views.data(), slopes.views.data(), view_stride, batch.size(),
            inputs);
  };
  const auto each_view = [&](const auto& visit) {
    for (int entry = 0; entry < batch.size(); ++entry) {
      visit(entry, &slopes.faces[batch[entry].first_face * face_stride],
            &slopes.views[entry * view_stride]);
    }
  };
  const auto scatter = [&](const Layer& layer, const float* slope,
                           std::span<const kernels::Term> terms) {
    kernel.scatter(&gradient[layer.first], slope + layer.to, layer.outputs, terms.data(),
                   static_cast<int>(terms.size()));
  };

  const int width = shape_.width;
  through_faces(shape_.output, Inputs::kRectified);
  through_faces(shape_.refine, Inputs::kRectified);
  each_view([&](int entry, const float* face, float* view) {
    std::fill_n(view + shape_.broadcast.to, width, 0.0F);
    add_rows(view + shape_.broadcast.to, {face + shape_.merge.to, face_stride}, batch[entry].faces,
             width);
  });
  through_views(shape_.broadcast, Inputs::kRectified);
  through_views(shape_.context, Inputs::kRectified);
  through_views(shape_.pool, Inputs::kLinear);
  each_view([&](int entry, float* face, const float* view) {
    scatter(shape_.table, view, batch.table(entry));
    for (int row = 0; row < batch[entry].faces; ++row, face += face_stride) {
      std::fill_n(face, width, 0.0F);
      kernel.add_scaled(face, view, batch[entry].pool_share(), width);
      if (row == batch[entry].claimed_row) kernel.add_scaled(face, view + width, 1, width);
    }
  });
  through_faces(shape_.merge, Inputs::kRectifiedAndShared);
  each_view([&](int entry, const float* face, const float* /*view*/) {
    for (int row = 0; row < batch[entry].faces; ++row, face += face_stride) {
      scatter(shape_.face, face, batch.face(entry, row));
    }
  });
}

}  // namespace dudo::train
