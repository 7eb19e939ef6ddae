#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace dudo::multiway {

/// Starts each allocation on a cache line, so that no vector of a row straddles two.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t size) { return static_cast<T*>(::operator new(size * sizeof(T), kLine)); }
  void deallocate(T* block, std::size_t /*size*/) { ::operator delete(block, kLine); }
  friend bool operator==(const LineAllocator&, const LineAllocator&) = default;
};

/// Rows of floats over hands, end to end.
using Rows = std::vector<float, LineAllocator<float>>;

}  // namespace dudo::multiway
