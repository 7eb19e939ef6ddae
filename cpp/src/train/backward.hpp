#pragma once

#include <span>

#include "network/network.hpp"

namespace dudo::train {

/// Backpropagation through a network, for as long as its weights stay as they are.
class Backward {
 public:
  explicit Backward(const network::Network& network);

  /// Adds a batch's part to `gradient`, which is laid out as the weights. `slopes` is laid out as
  /// `activations`, and holds the derivatives of the outputs. The rest of it is scratch.
  void run(const network::Inputs& batch, const network::Activations& activations,
           network::Activations& slopes, std::span<float> gradient) const;

 private:
  network::Shape shape_;
  Floats transposed_;  ///< The dense layers, from the first of them on.
};

}  // namespace dudo::train
