#pragma once

// Moving integers between tables and the lanes of vectors. For kernel files only.

#include "kernels/sparse_vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

Ints gather(const std::int32_t* table, Ints index) {
#if defined(__AVX512F__)
  // The masked form starts from zeros; GCC warns of the undefined start of the plain one.
  return __builtin_bit_cast(
      Ints, _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), 0xffff,
                                        __builtin_bit_cast(__m512i, index), table, 4));
#elif defined(__AVX2__) && DUDO_VECTOR_BYTES == 32
  return __builtin_bit_cast(Ints,
                            _mm256_i32gather_epi32(table, __builtin_bit_cast(__m256i, index), 4));
#else
  Ints found{};
  for (int lane = 0; lane < kLanes; ++lane) found[lane] = table[index[lane]];
  return found;
#endif
}

#if defined(__AVX2__)
struct Zipped {
  Ints low;
  Ints high;
};

/// Within each run of four lanes, takes from the two in turn.
Zipped zip(Ints a, Ints b) {
#if defined(__AVX512F__)
  return {
      __builtin_shufflevector(a, b, 0, 16, 1, 17, 4, 20, 5, 21, 8, 24, 9, 25, 12, 28, 13, 29),
      __builtin_shufflevector(a, b, 2, 18, 3, 19, 6, 22, 7, 23, 10, 26, 11, 27, 14, 30, 15, 31)};
#else
  return {__builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13),
          __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15)};
#endif
}

/// Four words of the table for every fourth index, side by side.
Ints every_fourth(const std::int32_t* table, const std::uint32_t* index) {
  const auto four = [&](int lane) { return load<__m128i>(table + index[lane]); };
#if defined(__AVX512F__)
  __m512i row = _mm512_inserti32x4(_mm512_castsi128_si512(four(0)), four(4), 1);
  row = _mm512_inserti32x4(_mm512_inserti32x4(row, four(8), 2), four(12), 3);
  return __builtin_bit_cast(Ints, row);
#else
  return __builtin_bit_cast(Ints, _mm256_set_m128i(four(4), four(0)));
#endif
}
#endif

struct FourWords {
  Ints word[4];
};

/// Gathers from each index and the three words after it. One load for each lane, and then a
/// transposition, cost a fraction of four gathers.
[[gnu::always_inline]] inline FourWords gather_four(const std::int32_t* table,
                                                    const std::uint32_t* index) {
#if defined(__AVX2__)
  const Zipped even = zip(every_fourth(table, index), every_fourth(table, index + 2));
  const Zipped odd = zip(every_fourth(table, index + 1), every_fourth(table, index + 3));
  const Zipped first = zip(even.low, odd.low);
  const Zipped last = zip(even.high, odd.high);
  return {first.low, first.high, last.low, last.high};
#else
  const auto word = [&](int after) { return gather(table + after, load<Ints>(index)); };
  return {word(0), word(1), word(2), word(3)};
#endif
}

/// A gather from a table that fits in a vector.
Ints shuffle(Ints table, Ints index) {
#if defined(__AVX512F__)
  return __builtin_bit_cast(
      Ints, _mm512_maskz_permutexvar_epi32(0xffff, __builtin_bit_cast(__m512i, index),
                                           __builtin_bit_cast(__m512i, table)));
#elif defined(__AVX2__)
  return __builtin_bit_cast(Ints, _mm256_permutevar8x32_epi32(__builtin_bit_cast(__m256i, table),
                                                              __builtin_bit_cast(__m256i, index)));
#else
  Ints found{};
  for (int lane = 0; lane < kLanes; ++lane) found[lane] = table[index[lane]];
  return found;
#endif
}

Ints lane_numbers() {
  Ints numbers{};
  for (int lane = 0; lane < kLanes; ++lane) numbers[lane] = lane;
  return numbers;
}

#if defined(__AVX2__) && !defined(__AVX512F__)
/// For each mask, the numbers of the lanes that are set in it.
constexpr auto kSetLanes = [] {
  struct {
    std::uint8_t of[1U << kLanes][kLanes];
  } lanes{};
  for (unsigned mask = 0; mask < 1U << kLanes; ++mask) {
    for (unsigned rest = mask, at = 0; rest != 0; rest &= rest - 1) {
      lanes.of[mask][at++] = __builtin_ctz(rest);
    }
  }
  return lanes;
}();
#endif

/// The lanes in which a comparison is true.
struct Chosen {
  explicit Chosen(Ints mask) {
#if defined(__AVX512F__)
    const auto bits = _mm512_movepi32_mask(__builtin_bit_cast(__m512i, mask));
    count = __builtin_popcount(bits);
    lanes = __builtin_bit_cast(
        Ints, _mm512_maskz_compress_epi32(bits, __builtin_bit_cast(__m512i, lane_numbers())));
#elif defined(__AVX2__)
    const unsigned bits = _mm256_movemask_ps(__builtin_bit_cast(__m256, mask));
    count = __builtin_popcount(bits);
    lanes = __builtin_bit_cast(Ints, _mm256_cvtepu8_epi32(_mm_loadu_si64(kSetLanes.of[bits])));
#else
    for (int lane = 0; lane < kLanes; ++lane) {
      places[lane] = count;
      count -= mask[lane];
    }
#endif
  }

  /// Writes them first, and then anything up to a whole vector.
  void write(std::int32_t* to, Ints values) const {
#if defined(__AVX2__)
    store(to, shuffle(values, lanes));
#else
    for (int lane = 0; lane < kLanes; ++lane) to[places[lane]] = values[lane];
#endif
  }

#if defined(__AVX2__)
  Ints lanes{};
#else
  int places[kLanes]{};
#endif
  int count = 0;
};

}  // namespace
}  // namespace dudo::kernels::DUDO_ISA
