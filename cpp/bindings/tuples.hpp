#pragma once

#include <bit>
#include <concepts>
#include <utility>

#include "bindings.hpp"
#include "dudo/game/table.hpp"

// A search makes millions of tuples, so these skip pybind11's accessors.

namespace dudo::bindings {

/// Takes a new reference from the C API, or else its error.
inline py::object owned(PyObject* made) {
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(made);
}

template <class Value>
py::object as_object(Value value) {
  if constexpr (std::derived_from<Value, py::object>) {
    return value;
  } else {
    return py::cast(value);
  }
}

inline py::object borrowed_item(const py::tuple& items, Py_ssize_t at) {
  PyObject* item = PyTuple_GetItem(items.ptr(), at);
  if (item == nullptr) throw py::error_already_set();
  return py::reinterpret_borrow<py::object>(item);
}

/// Sets an item of a new tuple.
inline void fill(const py::tuple& items, int at, py::object item) {
  PyTuple_SET_ITEM(items.ptr(), at, item.release().ptr());
}

template <class Read>
py::tuple tuple_of(std::ptrdiff_t size, Read read) {
  py::tuple items(size);
  for (int at = 0; at < size; ++at) fill(items, at, as_object(read(at)));
  return items;
}

template <class Read>
py::tuple by_seat(const Match& match, Read read) {
  return tuple_of(match.players(), read);
}

inline py::tuple roll_of(Hand hand) {
  py::tuple roll(hand.size());
  for (int face = 1, die = 0, dice = hand.size(); die < dice; ++face) {
    for (int left = hand.showing(face_of(face)); left > 0; --left) {
      fill(roll, die++, py::int_(face));
    }
  }
  return roll;
}

inline py::tuple seats_of(Seats seats) {
  return tuple_of(std::popcount(seats), [&](int /*at*/) {
    return std::countr_zero(std::exchange(seats, seats & (seats - 1)));
  });
}

inline py::tuple rolls_of(const Table& table) {
  return by_seat(table.match(), [&](Seat seat) { return roll_of(table.hand(seat)); });
}

}  // namespace dudo::bindings
