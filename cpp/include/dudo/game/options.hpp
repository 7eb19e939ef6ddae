#pragma once

// Each option of `Rules`, described once. Bindings, flags, records and forms all read this table.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dudo/game/rules.hpp"

namespace dudo {

struct RuleOption {
  /// Every value is an integer: the number, a face or 0 for none, a word's place, or 0 and 1.
  enum class Kind : std::uint8_t { kNumber, kFace, kWord, kSwitch };

  struct Word {
    std::string word;
    std::string meaning;  ///< In a player's words, as `label` and `help` are.
  };

  std::string name;
  std::string label;
  std::string help;
  Kind kind;
  int lowest;
  int highest;
  std::vector<Word> words;
  int (*get)(const Rules& rules);
  void (*set)(Rules& rules, int value);  ///< Unchecked.

  /// Throws InputError, with what is allowed, if the value is out of range.
  void check(int value) const;
  /// A value's one spelling: digits, "none", a word, "yes" or "no".
  [[nodiscard]] std::string spell(int value) const;
  /// The inverse of `spell`. Throws InputError, with what is allowed.
  [[nodiscard]] int read(std::string_view text) const;
};

/// In the order of the members of `Rules`.
std::span<const RuleOption> rule_options();

/// Throws InputError, with the valid names, if there is no such option.
const RuleOption& rule_option(std::string_view name);

}  // namespace dudo
