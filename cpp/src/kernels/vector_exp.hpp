#pragma once

// For kernel files only.

#include "kernels/vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

/// e^x to six digits, for x from -80 to 0.
inline Floats exp_of_negative(Floats x) {
  constexpr float kLog2OfE = 1.44269504F;
  constexpr float kLogOf2 = 0.693147181F;
  // e^x = 2^whole * e^rest, where the rest is small enough for a short Taylor series.
  const Ints whole = __builtin_convertvector((x * kLog2OfE) - 0.5F, Ints);
  const Floats rest = x - (__builtin_convertvector(whole, Floats) * kLogOf2);
  Floats series = Floats{} + 1.0F;
#pragma GCC unroll 8
  for (int n = 6; n > 0; --n) series = 1.0F + (series * (rest * (1.0F / static_cast<float>(n))));
  const Ints exponent = (whole + 127) << 23;
  return series * load<Floats>(&exponent);
}

}  // namespace
}  // namespace dudo::kernels::DUDO_ISA
