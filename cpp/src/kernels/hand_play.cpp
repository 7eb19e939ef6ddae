#include "kernels/hand_play.hpp"

#include <cstddef>

#include "kernels/vector_exp.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

constexpr int kLanes = sizeof(Floats) / sizeof(float);

// NOLINTBEGIN(*-avoid-c-arrays): kernels use no library template.

Floats at(const float* row, std::ptrdiff_t hand) { return load<Floats>(row + hand); }
Floats all(float value) { return Floats{} + value; }
Floats smaller(Floats left, Floats right) { return left < right ? left : right; }
Floats within(Floats values, float bound) {
  return smaller(larger(values, all(-bound)), all(bound));
}

Floats look_up(const Terms& terms, const std::int32_t* counts) {
#if defined(__AVX512F__)
  return _mm512_maskz_permutexvar_ps(0xffff, load<__m512i>(counts), load<__m512>(&terms));
#elif defined(__AVX2__)
  return _mm256_permutevar8x32_ps(load<__m256>(&terms), load<__m256i>(counts));
#else
  Floats found;
  for (int lane = 0; lane < kLanes; ++lane) found[lane] = terms.by_count[counts[lane]];
  return found;
#endif
}

void expand(const Expansion& given) {
  const auto [out, terms, faces, rows, counts, width, traits, trait_count] = given;
  for (std::ptrdiff_t row = 0; row < rows; ++row) {
    const std::int32_t* own_counts = counts + (std::ptrdiff_t{faces[row]} * width);
    for (int hand = 0; hand < width; hand += kLanes) {
      Floats sum = look_up(terms[row], own_counts + hand);
      for (std::ptrdiff_t trait = 0; trait < trait_count; ++trait) {
        sum += terms[row].by_trait[trait] * at(traits + (trait * width), hand);
      }
      store(out + (row * width) + hand, sum);
    }
  }
}

void add_lookups(const Expansion& given, float keep) {
  const auto [out, terms, faces, rows, counts, width, traits, trait_count] = given;
  for (int hand = 0; hand < width; hand += kLanes) {
    Floats sum = keep == 0 ? Floats{} : keep * at(out, hand);
    for (int row = 0; row < rows; ++row) {
      sum += look_up(terms[row], counts + (std::ptrdiff_t{faces[row]} * width) + hand);
    }
    store(out + hand, sum);
  }
}

float sum_of_block(const float* lanes) {
  using Quad [[gnu::vector_size(16)]] = float;
  const Quad sums = (load<Quad>(lanes) + load<Quad>(lanes + 8)) +
                    (load<Quad>(lanes + 4) + load<Quad>(lanes + 12));
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/// Covers the right rows from `first` on, as many at a time as fit.
template <int kRows>
void products_from(int first, float* out, const float* left, const RowProducts& products) {
  const std::ptrdiff_t stride = products.right_stride;
  for (; first + kRows <= products.right_rows; first += kRows) {
    alignas(64) float lanes[kRows][kHandBlock];
    for (int part = 0; part < kHandBlock; part += kLanes) {
      Floats sums[kRows] = {};
      for (int hand = part; hand < products.width; hand += kHandBlock) {
        const Floats factor = at(left, hand);
#pragma GCC unroll 4
        for (int row = 0; row < kRows; ++row) {
          sums[row] += factor * at(products.right + ((first + row) * stride), hand);
        }
      }
#pragma GCC unroll 4
      for (int row = 0; row < kRows; ++row) store(&lanes[row][part], sums[row]);
    }
#pragma GCC unroll 4
    for (int row = 0; row < kRows; ++row) out[first + row] = sum_of_block(lanes[row]);
  }
  if constexpr (kRows > 1) products_from<kRows / 2>(first, out, left, products);
}

void row_products(const RowProducts& products) {
  for (std::ptrdiff_t row = 0; row < products.left_rows; ++row) {
    products_from<4>(0, products.out + (row * products.out_stride),
                     products.left + (row * products.width), products);
  }
}

Floats largest_in_column(const float* column, std::ptrdiff_t end, int width) {
  Floats largest = at(column, 0);
  for (std::ptrdiff_t row = width; row < end; row += width) {
    largest = larger(largest, at(column, row));
  }
  return largest;
}

void scale_column(float* column, std::ptrdiff_t end, int width, Floats scale) {
  for (std::ptrdiff_t row = 0; row < end; row += width)
    store(column + row, at(column, row) * scale);
}

void softmax(float* chances, const float* scores, int rows, int width) {
  // Anything smaller could make a denormal product, which is slow.
  constexpr float kLowest = -28;
  const std::ptrdiff_t end = std::ptrdiff_t{rows} * width;
  for (int hand = 0; hand < width; hand += kLanes) {
    const Floats largest = largest_in_column(scores + hand, end, width);
    Floats sum{};
    for (std::ptrdiff_t cell = hand; cell < end; cell += width) {
      const Floats weight = exp_of_negative(larger(at(scores, cell) - largest, all(kLowest)));
      store(chances + cell, weight);
      sum += weight;
    }
    scale_column(chances + hand, end, width, 1 / sum);
  }
}

void normalise(float* chances, int rows, int width, float least) {
  const std::ptrdiff_t end = std::ptrdiff_t{rows} * width;
  for (int hand = 0; hand < width; hand += kLanes) {
    const Floats smallest = least * largest_in_column(chances + hand, end, width);
    Floats sum{};
    for (std::ptrdiff_t cell = hand; cell < end; cell += width) {
      const Floats kept = at(chances, cell) >= smallest ? at(chances, cell) : Floats{};
      store(chances + cell, kept);
      sum += kept;
    }
    scale_column(chances + hand, end, width, 1 / sum);
  }
}

void squash(float* values, int count) {
  for (int i = 0; i < count; i += kLanes) {
    const Floats value = at(values, i);
    store(values + i, value / (1 + larger(value, -value)));
  }
}

void unsquash(float* slopes, const float* squashed, int count) {
  for (int i = 0; i < count; i += kLanes) {
    const Floats room = 1 - larger(at(squashed, i), -at(squashed, i));
    store(slopes + i, at(slopes, i) * room * room);
  }
}

void multiply(float* values, const float* factors, float offset, int count) {
  for (int i = 0; i < count; i += kLanes) {
    store(values + i, at(values, i) * (at(factors, i) + offset));
  }
}

void add_log_ratio(float* out, const float* top, const float* bottom, float offset, float scale,
                   int count) {
  // A float's bits, read as an integer, are nearly linear in its logarithm.
  const float per_bit = scale * 0.693147181F * 0x1p-23F;
  for (int i = 0; i < count; i += kLanes) {
    const Floats above = at(top, i) + offset;
    const Floats below = at(bottom, i) + offset;
    const Ints difference = load<Ints>(&above) - load<Ints>(&below);
    store(out + i, at(out, i) + (per_bit * __builtin_convertvector(difference, Floats)));
  }
}

void convolve(float* sum, int most, const float* added, int more) {
  for (int lane = 0; lane < kHandBlock; lane += kLanes) {
    // In place, as a total depends only on itself and those below it.
    for (std::ptrdiff_t total = most + more; total >= 0; --total) {
      Floats chance{};
      for (std::ptrdiff_t count = total > most ? total - most : 0; count <= more && count <= total;
           ++count) {
        chance +=
            at(added, (count * kHandBlock) + lane) * at(sum, ((total - count) * kHandBlock) + lane);
      }
      store(sum + (total * kHandBlock) + lane, chance);
    }
  }
}

/// A rare choice gets a longer step, by about the root of its chance, which leaves the fixed points
/// as they are.
Floats step_length(Floats chance) {
  constexpr float kRare = 0.003F;
  const Floats floored = chance + kRare;
  const Ints halved = 0x5f375a86 - (load<Ints>(&floored) >> 1);  // About 1 / sqrt, from the bits.
  return load<Floats>(&halved);
}

void policy_gradient(const PolicyGradient& decision) {
  // The drawn choice's correction is weighed by importance. It is clipped hard in the value that is
  // passed back, whose noise would grow at every turn.
  constexpr float kMostInValue = 1.5F;
  constexpr float kMostInSlope = 30;
  constexpr float kLargestValue = 5;
  // Adding to all of a hand's scores changes nothing, so they would drift until they blew up.
  constexpr float kLevelling = 1.5e-3F;
  constexpr float kLargestScore = 20;
  constexpr float kBounding = 3e-4F;

  const auto [chances, scores, values, choices, width, weights, drawn, drawn_chance, hand_values,
              surprises, entropy, barrier] = decision;
  const std::ptrdiff_t end = std::ptrdiff_t{choices} * width;
  const float even = 1 / static_cast<float>(choices);
  for (int hand = 0; hand < width; hand += kLanes) {
    const std::ptrdiff_t drawn_cell = (std::ptrdiff_t{drawn} * width) + hand;
    Floats value{};
    Floats mean_score{};
    for (std::ptrdiff_t cell = hand; cell < end; cell += width) {
      value += at(chances, cell) * at(values, cell);
      mean_score += at(chances, cell) * at(scores, cell);
    }
    const Floats surprise = drawn < 0 ? Floats{} : at(hand_values, hand) - at(values, drawn_cell);
    const Floats importance = drawn < 0 ? Floats{} : at(chances, drawn_cell) / drawn_chance;
    const Floats correction = smaller(importance, all(kMostInSlope)) * surprise;
    store(surprises + hand, surprise);
    store(hand_values + hand,
          within(value + (smaller(importance, all(kMostInValue)) * surprise), kLargestValue));

    const Floats weight = at(weights, hand);
    const Floats baseline = value + correction - (entropy * mean_score) + barrier;
    Floats drift = kLevelling * weight * mean_score;
    Floats leverage{};
    for (std::ptrdiff_t cell = hand; cell < end; cell += width) {
      const Floats chance = at(chances, cell);
      const Floats score = at(scores, cell);
      const Floats length = step_length(chance);
      Floats slope =
          (chance * (at(values, cell) - (entropy * score) - baseline)) + (barrier * even);
      if (cell == drawn_cell) slope += correction;
      slope = weight * ((slope * length) + (kBounding * (within(score, kLargestScore) - score)));
      store(values + cell, slope);
      drift += slope;
      leverage += chance * length;
    }
    drift /= leverage;
    for (std::ptrdiff_t cell = hand; cell < end; cell += width) {
      const Floats chance = at(chances, cell);
      store(values + cell, at(values, cell) - (chance * step_length(chance) * drift));
    }
  }
}

// NOLINTEND(*-avoid-c-arrays)

}  // namespace

const HandPlayKernels hand_play{.expand = expand,
                                .add_lookups = add_lookups,
                                .row_products = row_products,
                                .softmax = softmax,
                                .normalise = normalise,
                                .squash = squash,
                                .unsquash = unsquash,
                                .multiply = multiply,
                                .add_log_ratio = add_log_ratio,
                                .convolve = convolve,
                                .policy_gradient = policy_gradient};

}  // namespace dudo::kernels::DUDO_ISA
