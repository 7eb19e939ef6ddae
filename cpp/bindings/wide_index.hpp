#pragma once

// An index of any size is a plain integer in Python.

#include <array>

#include "dudo/game/infosets.hpp"
#include "tuples.hpp"

namespace dudo::bindings {

inline py::object as_integer(const WideIndex& index) {
  std::size_t words = index.size();
  while (words > 1 && index[words - 1] == 0) --words;
  if (words == 1) return owned(PyLong_FromUnsignedLongLong(index[0]));
  // Text is the only way to a long integer in one call that every Python has.
  std::array<char, (2 * sizeof(WideIndex)) + 1> text{};
  char* digit = text.data();
  while (words-- > 0) {
    for (unsigned shift = 64; shift > 0; shift -= 4) {
      *digit++ = "0123456789abcdef"[(index[words] >> (shift - 4)) & 15U];
    }
  }
  return owned(PyLong_FromString(text.data(), nullptr, 16));
}

/// Keeps the lowest bits of `number`.
inline WideIndex as_wide_index(const py::int_& number) {
  WideIndex index{};
  py::object rest = number;
  for (std::uint64_t& word : index) {
    word = PyLong_AsUnsignedLongLongMask(rest.ptr());
    rest = rest >> py::int_(64);
  }
  return index;
}

}  // namespace dudo::bindings
