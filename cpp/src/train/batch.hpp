#pragma once

#include <span>
#include <vector>

#include "dudo/train/trainer.hpp"
#include "network/network.hpp"

namespace dudo::train {

/// Decisions that wait for a `Differentiate`, with the slopes of each of their faces' outputs.
struct Deferred {
  std::vector<network::Inputs> batches;
  std::vector<float> slopes;

  /// `face_slopes` is laid out as the faces' activations.
  void add(const network::Shape& shape, const network::Inputs& batch, const Floats& face_slopes);
};

/// Throws InputError unless `differentiate` gives a finite number for each weight.
Floats gradient_from(const Differentiate& differentiate, const network::Network& network,
                     std::span<const Deferred> parts);

}  // namespace dudo::train
