#pragma once

#include "bindings.hpp"
#include "dudo/game/table.hpp"

namespace dudo::bindings {

void bind_table(py::module_& module);

/// A function for the core to keep. Its last owner may be a thread without the GIL.
inline std::shared_ptr<const py::function> shared_function(py::function function) {
  return {new py::function(std::move(function)), [](const py::function* owned) {
            const py::gil_scoped_acquire gil;
            delete owned;
          }};
}

/// A view that Python may keep: a copy of the public position, and the match that it points into.
struct OwnedView {
  Match match;
  Position position;
  Seat seat;
  Hand hand;
  Past past;

  static OwnedView of(const Table& table, Seat seat) {
    return {table.match(), table.position(), seat, table.hand(seat), table.past()};
  }
  [[nodiscard]] View view() const { return {position, seat, hand, past}; }
};

}  // namespace dudo::bindings

namespace pybind11::detail {

/// An action is a (quantity, face) pair, where (0, 0) is the challenge and (0, 1) is calza.
template <>
struct type_caster<dudo::Action> {
  static constexpr auto name = const_name("tuple[int, int]");
  template <class>
  using cast_op_type = dudo::Action;

  bool load(handle source, bool convert) { return claim.load(source, convert); }
  explicit operator dudo::Action() {
    const auto pair = cast_op<dudo::Claim>(claim);
    if (pair.quantity != 0) return pair;
    return dudo::number(pair.face) == 0 ? dudo::Action::challenge() : dudo::Action::calza();
  }
  static handle cast(dudo::Action source, return_value_policy policy, handle parent) {
    if (source.is_claim()) return make_caster<dudo::Claim>::cast(source.claim(), policy, parent);
    return make_tuple(0, source.is_calza() ? 1 : 0).release();
  }

  make_caster<dudo::Claim> claim;
};

}  // namespace pybind11::detail
