#pragma once

#include <span>
#include <vector>

#include "dudo/train/trainer.hpp"
#include "network/network.hpp"

namespace dudo::train {

/// Decisions that wait for a `Differentiate`, with `kOutputs` slopes for each of their faces.
struct Deferred {
  std::vector<network::Features> features;
  std::vector<float> slopes;

  /// `face_slopes` is laid out as the faces' activations.
  void add(const network::Shape& shape, std::span<const network::Features> batch,
           const float* face_slopes);
};

/// Throws InputError unless `differentiate` gives a finite number for each weight.
Floats gradient_from(const Differentiate& differentiate, const network::Network& network,
                     std::span<const Deferred> parts);

}  // namespace dudo::train
