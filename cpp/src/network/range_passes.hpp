#pragma once

#include "network/network.hpp"
#include "network/range_head.hpp"

namespace dudo::network {

/// Runs networks of `NetworkKind::kRanges` on one position after another, and keeps what they found
/// for training.
class RangePasses {
 public:
  /// Adds an entry for a position, and finds the odds of `head`. `play` gets its offer.
  void describe(const Position& position, const SeatBeliefs& beliefs, const RoundPayoffs& payoffs,
                RangeHead& head, HandPlay& play) {
    play.offer(position);
    describe_ranges(position, play.menu, beliefs, payoffs, inputs, head.odds);
  }

  /// Finds how a network plays the last entry.
  void run(const Network& network, RangeHead& head, HandPlay& play) {
    run(network, activations, head, play);
  }
  /// The same for a network that does not learn, which leaves `activations` as they are.
  void run_aside(const Network& network, RangeHead& head, HandPlay& play) {
    run(network, aside_, head, play);
  }

  [[nodiscard]] RangeHead::Outputs outputs(const Shape& shape, int entry) const {
    return outputs(activations, shape, entry);
  }

  Inputs inputs;
  Activations activations;

 private:
  [[nodiscard]] RangeHead::Outputs outputs(const Activations& found, const Shape& shape,
                                           int entry) const {
    return {.first = &found.faces[shape.outputs_of(inputs[entry])], .stride = shape.face_stride()};
  }

  void run(const Network& network, Activations& found, RangeHead& head, HandPlay& play) const {
    const int entry = inputs.size() - 1;
    network.forward(inputs, found, entry);
    head.find_play(outputs(found, network.shape, entry), play);
  }

  Activations aside_;
};

}  // namespace dudo::network
