#include "kernels/showdown.hpp"

#include "kernels/vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

constexpr int kDoubleLanes = sizeof(Doubles) / sizeof(double);

Doubles lookup(const double* table, [[maybe_unused]] int slots, const std::uint8_t* counts) {
#if defined(__AVX512F__)
  const __m512i index = _mm512_maskz_cvtepu8_epi64(0xff, _mm_loadu_si64(counts));
  return _mm512_permutex2var_pd(_mm512_loadu_pd(table), index,
                                _mm512_loadu_pd(table + kDoubleLanes));
#else
#if defined(__AVX2__) && DUDO_VECTOR_BYTES == 32
  if (slots <= 2 * kDoubleLanes) {
    // AVX2 permutes only 32-bit lanes, so each double is fetched as its two halves.
    const __m256i count = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(load<int>(counts)));
    const __m256i halves = (count << 1) | (count << 33) | (std::int64_t{1} << 32);
    const __m256 low = _mm256_permutevar8x32_ps(load<__m256>(table), halves);
    const __m256 high = _mm256_permutevar8x32_ps(load<__m256>(table + kDoubleLanes), halves);
    return _mm256_blendv_pd(_mm256_castps_pd(low), _mm256_castps_pd(high),
                            _mm256_castsi256_pd(count << 61));
  }
#endif
  Doubles found{};
  for (int lane = 0; lane < kDoubleLanes; ++lane) found[lane] = table[counts[lane]];
  return found;
#endif
}

void add_lookup(double* __restrict values, const double* table, int slots,
                const std::uint8_t* counts, int hands) {
  for (int hand = 0; hand < hands; hand += kDoubleLanes) {
    store(values + hand, load<Doubles>(values + hand) + lookup(table, slots, counts + hand));
  }
}

void max_lookup(double* __restrict values, const double* table, int slots,
                const std::uint8_t* counts, int hands) {
  for (int hand = 0; hand < hands; hand += kDoubleLanes) {
    store(values + hand, larger(load<Doubles>(values + hand), lookup(table, slots, counts + hand)));
  }
}

void weigh(double* table, int slots, const double* payoffs, const double* mass, int rows) {
  for (int slot = 0; slot < slots; slot += kDoubleLanes) {
    Doubles sum{};
    for (int row = 0; row < rows; ++row) {
      sum += mass[row] * load<Doubles>(&payoffs[row + slot]);
    }
    store(table + slot, sum);
  }
}

}  // namespace

const ShowdownKernels showdown{.add_lookup = add_lookup, .max_lookup = max_lookup, .weigh = weigh};

}  // namespace dudo::kernels::DUDO_ISA
