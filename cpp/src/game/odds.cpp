#include "game/odds.hpp"

#include <algorithm>
#include <utility>

namespace dudo {
namespace {

/// Each table is built on first use, as one game needs only two of them.
template <int kSides, int kFaces>
const Odds& table() {
  static const Odds odds(static_cast<double>(kSides) / kFaces);
  return odds;
}

template <int... kIndex>
constexpr auto all_tables(std::integer_sequence<int, kIndex...> /*indices*/) {
  return std::array{std::array{table<1, kIndex + 2>, table<2, kIndex + 2>}...};
}

}  // namespace

Odds::Odds(double chance) {
  exactly_[0][0] = 1;
  for (int dice = 1; dice <= kMaxTableDice; ++dice) {
    double tail = 0;
    for (int count = dice; count >= 0; --count) {
      const double with = count > 0 ? exactly_[dice - 1][count - 1] : 0;
      exactly_[dice][count] = (chance * with) + ((1 - chance) * exactly_[dice - 1][count]);
      tail += exactly_[dice][count];
      at_least_[dice][count] = std::min(tail, 1.0);
    }
  }
}

const Odds& Odds::of(const Rules& rules, Face face) {
  static constexpr auto kTables = all_tables(std::make_integer_sequence<int, kMaxFaces - 1>());
  return kTables[rules.faces - 2][rules.wild && face != rules.wild ? 1 : 0]();
}

}  // namespace dudo
