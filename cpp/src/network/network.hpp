#pragma once

// The trunk that both kinds of network share.

#include <array>
#include <cstddef>

#include "dudo/network/kind.hpp"
#include "network/inputs.hpp"
#include "support/aligned.hpp"

namespace dudo::network {

inline constexpr int kMaxWidth = 128;

/// How many inputs describe one face and the table, and how many outputs a face has.
struct Ports {
  int face_inputs;
  int table_inputs;
  int outputs;
};
Ports deal_ports();
Ports range_ports();

/// Where the weights and the activations of a network lie.
///
/// The faces share their weights. Each face's inputs are summed into a row. The mean of the rows,
/// the row of the last claim and the table's inputs make a context, which passes two layers and is
/// added to every row. Two more layers turn each row into its outputs.
struct Shape {
  /// A matrix of inputs by outputs, and then any row of biases.
  struct Layer {
    int first;
    int inputs;
    int outputs;
    int from;  ///< Where its inputs are among a face's or a view's activations.
    int to;    ///< Where its outputs are.
    bool biased;

    [[nodiscard]] int biases() const { return first + (inputs * outputs); }
    [[nodiscard]] int end() const { return biases() + (biased ? outputs : 0); }
  };

  /// Throws InputError unless the width is a multiple of 16, up to `kMaxWidth`.
  Shape(NetworkKind network_kind, int row_width);
  static bool allows(int width) {
    return width > 0 && width <= kMaxWidth && width % kernels::kNetworkPadding == 0;
  }

  /// The layers that take dense inputs.
  [[nodiscard]] std::array<Layer, 6> dense() const {
    return {pool, context, broadcast, merge, refine, output};
  }
  [[nodiscard]] int size() const { return output.end(); }
  /// The activations of one face, and of one view.
  [[nodiscard]] int face_stride() const { return output.to + output.outputs; }
  [[nodiscard]] int view_stride() const { return broadcast.to + width; }
  /// Where the outputs of an entry's first face are among the faces' activations.
  [[nodiscard]] std::size_t outputs_of(const Inputs::Entry& entry) const {
    return (static_cast<std::size_t>(entry.first_face) * face_stride()) + output.to;
  }

  NetworkKind kind;
  int width;
  Layer face{}, table{};                 // Sparse inputs.
  Layer pool{}, context{}, broadcast{};  // Once for a view.
  Layer merge{}, refine{}, output{};     // Once for a face.
};

/// Memory for some inputs: `face_stride()` floats for each face, and `view_stride()` for each
/// entry.
struct Activations {
  /// It only grows, and keeps what it holds.
  void fit(const Shape& shape, const Inputs& inputs);

  Floats faces;
  Floats views;
};

struct Network {
  Network(NetworkKind kind, int width) : shape(kind, width), weights(shape.size()) {}

  /// Finds the activations of the entries from `first` on.
  void forward(const Inputs& inputs, Activations& activations, int first = 0) const;

  Shape shape;
  Floats weights;
};

}  // namespace dudo::network
