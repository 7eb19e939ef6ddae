#pragma once

#include <cstdint>
#include <span>

#include "dudo/support/random.hpp"
#include "network/network.hpp"

namespace dudo::train {

/// Adam, climbing a gradient.
struct Adam {
  explicit Adam(std::size_t size) : mean(size), square(size) {}

  /// Moves the weights from `first` to `end`. `updates` counts this one.
  void ascend(std::span<float> weights, std::span<const float> gradient, int first, int end,
              float step, std::uint64_t updates);

  Floats mean;
  Floats square;
};

/// Moves a network up its gradient. The hidden matrices follow their momentum made orthogonal
/// (Keller Jordan's Muon), and the other weights follow Adam.
void ascend(network::Network& network, std::span<const float> gradient, Adam& moments, float step,
            std::uint64_t updates);

/// A network that has learned nothing.
network::Network random_network(NetworkKind kind, int width, Random random);

}  // namespace dudo::train
