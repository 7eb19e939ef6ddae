#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace dudo {

/// A vector load that straddles two cache lines costs double.
inline constexpr std::size_t kCacheLine = 64;

template <class T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <class Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{kCacheLine}));
  }
  void deallocate(T* memory, std::size_t /*count*/) {
    ::operator delete(memory, std::align_val_t{kCacheLine});
  }
  friend bool operator==(const AlignedAllocator&, const AlignedAllocator&) = default;
};

/// Floats that start on a cache line, for the kernels.
using Floats = std::vector<float, AlignedAllocator<float>>;

}  // namespace dudo
