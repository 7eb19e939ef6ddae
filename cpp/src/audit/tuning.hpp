#pragma once

// How an audit spends its effort. No bound depends on any of this.

#include <cstddef>

namespace dudo::auditing {

/// Each chunk of hands leaves about this share of the weight that was still to be asked about.
inline constexpr double kLeftByChunk = 0.55;
/// A chunk has at least this many hands.
inline constexpr std::size_t kFewHands = 4;
/// Until all hands are asked about, a reply with less than this share of the weight is not kept.
inline constexpr double kLeastReply = 0.005;

/// A guess at a closed turn goes this far from its lower bound toward the best payoff.
inline constexpr double kOptimism = 0.15;
/// Moves within these shares of the payoffs' spread of the best are searched along with it: by the
/// upper bound, and by the guess.
inline constexpr double kNearBest = 0.04;
inline constexpr double kNearGuess = 0.02;
/// Uncertainty about the lower bound counts so many times that about the upper, by how each has
/// lately paid off. Each step keeps this share of what the steps before it showed.
inline constexpr double kLeastLowerWeight = 0.5;
inline constexpr double kMostLowerWeight = 64;
inline constexpr double kMemory = 0.75;
/// The work that a question causes, apart from the agent's, in queries.
inline constexpr double kQueriesPerQuestion = 2;

/// A step asks this share of all the queries so far, or the least number.
inline constexpr double kGrowth = 0.125;
inline constexpr double kLeastStep = 2048;
/// The share of a state's weight that goes evenly to all that can follow it.
inline constexpr double kEvenShare = 0.1;
/// Some states are reached only by a cycle, and would have no weight.
inline constexpr double kLeastWeight = 1e-4;

/// A sampled exploiter takes so many steps of so many queries before a move. It searches for one
/// hand only, and so can afford more optimism.
inline constexpr int kStepsPerMove = 16;
inline constexpr double kSampledStep = 500;
inline constexpr double kSampledOptimism = 0.35;

}  // namespace dudo::auditing
