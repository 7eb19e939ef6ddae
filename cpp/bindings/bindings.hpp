#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <cstdint>
#include <ranges>
#include <vector>

#include "dudo/game/round.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo::bindings {

namespace py = pybind11;

void bind_game(py::module_& module);
void bind_infosets(py::module_& module);
void bind_strategy(py::module_& module);
void bind_self_play(py::module_& module);
void bind_lp(py::module_& module);
void bind_cfr(py::module_& module);
void bind_play(py::module_& module);
void bind_match(py::module_& module);
void bind_files(py::module_& module);
void bind_env(py::module_& module);
void bind_train(py::module_& module);
void bind_audit(py::module_& module);

using ReleaseGil = py::call_guard<py::gil_scoped_release>;

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

template <class T>
using Array = py::array_t<T, py::array::c_style>;

template <std::ranges::contiguous_range Range>
auto to_array(const Range& values) {
  return Array<std::ranges::range_value_t<Range>>(std::ssize(values), std::ranges::data(values));
}

template <class T>
std::vector<T> to_vector(const Array<T>& values) {
  return {values.data(), values.data() + values.size()};
}

/// Answers Ctrl-C, and tells `progress` (unless it is None) how much is done. It runs with the GIL
/// released, and the caller keeps `progress` alive.
inline Poll python_poll(py::handle progress = {}) {
  return [progress](std::uint64_t done) {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (progress && !progress.is_none()) progress(done);
  };
}

}  // namespace dudo::bindings

namespace pybind11::detail {

/// Faces and players are plain integers in Python.
template <class Enum, int kLargest>
struct small_integer_caster {
  PYBIND11_TYPE_CASTER(Enum, const_name("int"));

  bool load(handle source, bool convert) {
    make_caster<int> integer;
    if (!integer.load(source, convert)) return false;
    const int number = cast_op<int>(integer);
    value = static_cast<Enum>(number);
    return number >= 0 && number <= kLargest;
  }
  static handle cast(Enum source, return_value_policy /*policy*/, handle /*parent*/) {
    return PyLong_FromLong(static_cast<long>(source));
  }
};

template <>
struct type_caster<dudo::Face> : small_integer_caster<dudo::Face, UINT8_MAX> {};
template <>
struct type_caster<dudo::Player> : small_integer_caster<dudo::Player, 1> {};

/// A claim is a (quantity, face) pair.
template <>
struct type_caster<dudo::Claim> {
  PYBIND11_TYPE_CASTER(dudo::Claim, const_name("tuple[int, int]"));

  bool load(handle source, bool convert) {
    make_caster<std::pair<int, dudo::Face>> pair;
    if (!pair.load(source, convert)) return false;
    std::tie(value.quantity, value.face) = cast_op<std::pair<int, dudo::Face>>(std::move(pair));
    return true;
  }
  static handle cast(dudo::Claim source, return_value_policy /*policy*/, handle /*parent*/) {
    return make_tuple(source.quantity, source.face).release();
  }
};

}  // namespace pybind11::detail
