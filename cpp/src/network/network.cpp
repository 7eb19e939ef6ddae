#include "network/network.hpp"

#include <algorithm>
#include <string>

#include "dudo/support/error.hpp"

namespace dudo::network {

Shape::Shape(NetworkKind network_kind, int row_width) : kind(network_kind), width(row_width) {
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
  const Ports ports = kind == NetworkKind::kDeals ? deal_ports() : range_ports();
  face = add(ports.face_inputs, width, 0, 0);
  table = add(ports.table_inputs, wide, 0, wide);
  pool = add(wide, wide, 0, wide);
  context = after(pool, wide);
  broadcast = after(context, width);
  merge = add(width, width, 0, width);
  refine = after(merge, width);
  output = after(refine, ports.outputs);
}

void Activations::fit(const Shape& shape, const Inputs& inputs) {
  const auto grow = [](Floats& floats, std::size_t rows, int stride) {
    if (floats.size() < rows * stride) floats.resize(rows * stride);
  };
  grow(faces, inputs.total_faces(), shape.face_stride());
  grow(views, inputs.size(), shape.view_stride());
}

void Network::forward(const Inputs& inputs, Activations& activations, int first) const {
  if (first == inputs.size()) return;
  activations.fit(shape, inputs);
  const auto& kernel = DUDO_KERNELS(network);
  const int face_stride = shape.face_stride();
  const int view_stride = shape.view_stride();
  const auto biases = [&](const Shape::Layer& layer) {
    return kernels::Rows{.first = &weights[layer.biases()]};
  };
  const auto apply = [&](const Shape::Layer& layer, float* row, int stride, int rows,
                         kernels::Rows start, bool rectify) {
    kernel.multiply({.out = row + layer.to,
                     .out_stride = stride,
                     .start = start,
                     .left = {row + layer.from, stride},
                     .right = {&weights[layer.first], layer.outputs},
                     .rows = rows,
                     .depth = layer.inputs,
                     .columns = layer.outputs,
                     .rectify = rectify});
  };
  const auto gather = [&](const Shape::Layer& layer, float* row,
                          std::span<const kernels::Term> terms, bool rectify) {
    kernel.gather(row + layer.to, &weights[layer.first], layer.outputs, terms.data(),
                  static_cast<int>(terms.size()), rectify);
  };

  float* const first_face = &activations.faces[inputs[first].first_face * face_stride];
  float* const first_view = &activations.views[first * view_stride];
  float* face = first_face;
  float* view = first_view;
  for (int entry = first; entry < inputs.size(); ++entry, view += view_stride) {
    std::fill_n(view, shape.pool.inputs, 0.0F);
    for (int row = 0; row < inputs[entry].faces; ++row, face += face_stride) {
      gather(shape.face, face, inputs.face(entry, row), true);
      kernel.add_scaled(view, face, inputs[entry].pool_share(), shape.width);
      if (row == inputs[entry].claimed_row) {
        kernel.add_scaled(view + shape.width, face, 1, shape.width);
      }
    }
    gather(shape.table, view, inputs.table(entry), false);
  }

  const int views = inputs.size() - first;
  view = first_view;
  apply(shape.pool, view, view_stride, views, {view + shape.table.to, view_stride}, true);
  apply(shape.context, view, view_stride, views, biases(shape.context), true);
  apply(shape.broadcast, view, view_stride, views, biases(shape.broadcast), false);

  int faces = 0;
  for (int entry = first; entry < inputs.size(); ++entry, view += view_stride) {
    apply(shape.merge, &first_face[faces * face_stride], face_stride, inputs[entry].faces,
          {.first = view + shape.broadcast.to}, true);
    faces += inputs[entry].faces;
  }
  apply(shape.refine, first_face, face_stride, faces, biases(shape.refine), true);
  apply(shape.output, first_face, face_stride, faces, biases(shape.output), false);
}

}  // namespace dudo::network
