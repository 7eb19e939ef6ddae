#pragma once

#include <array>
#include <span>

#include "network/features.hpp"
#include "support/aligned.hpp"

namespace dudo::network {

inline constexpr int kMaxWidth = 128;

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
  explicit Shape(int row_width);
  static bool allows(int width) {
    return width > 0 && width <= kMaxWidth && width % kernels::kNetworkPadding == 0;
  }

  /// The layers that take dense inputs.
  [[nodiscard]] std::array<Layer, 6> dense() const {
    return {pool, context, broadcast, merge, refine, output};
  }
  [[nodiscard]] int size() const { return output.end(); }
  /// The activations of one face, and of one view.
  [[nodiscard]] int face_stride() const { return output.to + kOutputs; }
  [[nodiscard]] int view_stride() const { return broadcast.to + width; }

  int width;
  Layer face{}, table{};                 // Sparse inputs.
  Layer pool{}, context{}, broadcast{};  // Once for a view.
  Layer merge{}, refine{}, output{};     // Once for a face.
};

/// Memory for a batch: `face_stride()` floats for each face, and `view_stride()` for each view.
struct Activations {
  float* faces;
  float* views;
};

/// What each face's row is multiplied by when the rows are pooled.
inline float pool_share(const Features& features) {
  return 2 / static_cast<float>(features.faces());
}

struct Network {
  explicit Network(int width) : shape(width), weights(shape.size()) {}

  void forward(std::span<const Features> batch, Activations activations) const;
  /// The chance of each choice on the menu.
  [[nodiscard]] ByChoice probabilities(const Features& features) const;

  Shape shape;
  Floats weights;
};

}  // namespace dudo::network
