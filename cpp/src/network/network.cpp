#include "network/network.hpp"

#include <algorithm>
#include <string>

#include "dudo/support/error.hpp"

namespace dudo::network {

Shape::Shape(int row_width) : width(row_width) {
  if (!allows(width)) {
    throw InputError("a network's width must be a multiple of 16, up to " +
                     std::to_string(kMaxWidth) + ", not " + std::to_string(width));
  }
  int next = 0;
  const auto add = [&](int inputs, int outputs, int from, int to, bool biased = false) {
    const Layer layer{next, inputs, outputs, from, to, biased};
    next = layer.end();
    return layer;
  };
  const auto after = [&](const Layer& before, int outputs) {
    return add(before.outputs, outputs, before.to, before.to + before.outputs, true);
  };
  const int wide = 2 * width;
  face = add(face_inputs(), width, 0, 0);
  table = add(table_inputs(), wide, 0, wide);
  pool = add(wide, wide, 0, wide);
  context = after(pool, wide);
  broadcast = after(context, width);
  merge = add(width, width, 0, width);
  refine = after(merge, width);
  output = after(refine, kOutputs);
}

void Network::forward(std::span<const Features> batch, Activations activations) const {
  const auto& kernel = DUDO_KERNELS(network);
  const int face_stride = shape.face_stride();
  const int view_stride = shape.view_stride();
  const auto biases = [&](const Shape::Layer& layer) {
    return kernels::Rows{.first = &weights[layer.biases()]};
  };
  const auto apply = [&](const Shape::Layer& layer, float* first, int stride, int rows,
                         kernels::Rows start, bool rectify) {
    kernel.multiply({.out = first + layer.to,
                     .out_stride = stride,
                     .start = start,
                     .left = {first + layer.from, stride},
                     .right = {&weights[layer.first], layer.outputs},
                     .rows = rows,
                     .depth = layer.inputs,
                     .columns = layer.outputs,
                     .rectify = rectify});
  };
  const auto gather = [&](const Shape::Layer& layer, float* first,
                          std::span<const kernels::Term> terms, bool rectify) {
    kernel.gather(first + layer.to, &weights[layer.first], layer.outputs, terms.data(),
                  static_cast<int>(terms.size()), rectify);
  };

  float* face = activations.faces;
  float* view = activations.views;
  for (const Features& features : batch) {
    std::fill_n(view, shape.pool.inputs, 0.0F);
    for (int row = 0; row < features.faces(); ++row, face += face_stride) {
      gather(shape.face, face, features.face(row), true);
      kernel.add_scaled(view, face, pool_share(features), shape.width);
      if (row == features.claimed_row())
        kernel.add_scaled(view + shape.width, face, 1, shape.width);
    }
    gather(shape.table, view, features.table(), false);
    view += view_stride;
  }

  const auto views = static_cast<int>(batch.size());
  view = activations.views;
  apply(shape.pool, view, view_stride, views, {view + shape.table.to, view_stride}, true);
  apply(shape.context, view, view_stride, views, biases(shape.context), true);
  apply(shape.broadcast, view, view_stride, views, biases(shape.broadcast), false);

  face = activations.faces;
  int faces = 0;
  for (const Features& features : batch) {
    apply(shape.merge, &face[faces * face_stride], face_stride, features.faces(),
          {.first = view + shape.broadcast.to}, true);
    faces += features.faces();
    view += view_stride;
  }
  apply(shape.refine, face, face_stride, faces, biases(shape.refine), true);
  apply(shape.output, face, face_stride, faces, biases(shape.output), false);
}

ByChoice Network::probabilities(const Features& features) const {
  // NOLINTBEGIN(*-member-init): the pass writes before it reads.
  alignas(kCacheLine) std::array<float, kMaxFaces * ((3 * kMaxWidth) + kOutputs)> faces;
  alignas(kCacheLine) std::array<float, 7 * kMaxWidth> view;
  // NOLINTEND(*-member-init)
  forward({&features, 1}, {.faces = faces.data(), .views = view.data()});
  return features.menu().probabilities(&faces[shape.output.to], shape.face_stride());
}

}  // namespace dudo::network
