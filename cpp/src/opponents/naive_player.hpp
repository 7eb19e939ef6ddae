#pragma once

#include <cstdint>
#include <string>

#include "dudo/game/bot.hpp"

namespace dudo {

/// A naive player, who goes by the odds and by tastes drawn at random. Copies of a network come to
/// rely on conventions that nobody else keeps, unless such players sit among them.
class NaivePlayer final : public Bot {
 public:
  /// A cautious one mostly claims little and waits. A bold one claims high and challenges early.
  enum class Style : std::uint8_t { kCautious, kBold };

  NaivePlayer(Style style, Random& random);

  [[nodiscard]] std::string name() const override { return "naive"; }
  void probabilities(const View& view, ActionMix& mix) const override;

 private:
  float vagueness_;  ///< The temperature of its choice, in units of odds.
  float trust_;      ///< The dice that it credits to a face for each claim that others make on it.
  float loyalty_;    ///< Its liking for the faces that it holds.
  float following_;  ///< Its liking for the face of the last claim.
  float patience_;   ///< How much better than a raise a challenge must look.
  float jumping_;    ///< How often it claims as much as it is comfortable with, and not the least.
  float comfort_;    ///< The odds that it is comfortable with.
  float bluffing_;   ///< How often it picks a face without looking at its hand.
  float exactness_;  ///< The odds at which it calls calza.
};

}  // namespace dudo
