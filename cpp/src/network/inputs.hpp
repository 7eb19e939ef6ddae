#pragma once

#include <span>
#include <vector>

#include "kernels/network.hpp"

namespace dudo::network {

/// What a network sees of some positions: for each, a sparse row for each face and one for the
/// table.
class Inputs {
 public:
  struct Entry {
    int first_face;  ///< How many faces the entries before it have.
    int faces;
    int claimed_row;  ///< The face of the last claim, from 0, or -1 before the opening.

    /// What each face's row is multiplied by when the rows are pooled.
    [[nodiscard]] float pool_share() const { return 2 / static_cast<float>(faces); }
  };

  /// Starts an entry, whose rows follow, each ended by `end_row`.
  void begin(int faces, int claimed_row) {
    entries_.push_back({.first_face = total_faces(), .faces = faces, .claimed_row = claimed_row});
    if (terms_.size() < used_ + kMaxTerms) terms_.resize(used_ + kMaxTerms);
  }
  void add(int input, float value = 1) { terms_[used_++] = {.index = input, .value = value}; }
  void end_row() { starts_.push_back(used_); }

  /// Keeps the first entries.
  void truncate(int entries) {
    entries_.resize(entries);
    starts_.resize(total_faces() + entries + 1);
    used_ = starts_.back();
  }

  [[nodiscard]] int size() const { return static_cast<int>(entries_.size()); }
  [[nodiscard]] const Entry& operator[](int entry) const { return entries_[entry]; }
  [[nodiscard]] int total_faces() const {
    return entries_.empty() ? 0 : entries_.back().first_face + entries_.back().faces;
  }
  [[nodiscard]] std::span<const kernels::Term> face(int entry, int row) const {
    const int index = entries_[entry].first_face + entry + row;
    return std::span(terms_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }
  [[nodiscard]] std::span<const kernels::Term> table(int entry) const {
    return face(entry, entries_[entry].faces);
  }

 private:
  static constexpr std::size_t kMaxTerms = 1536;  // In one entry.

  std::vector<Entry> entries_;
  std::vector<std::size_t> starts_{0};
  std::vector<kernels::Term> terms_;
  std::size_t used_ = 0;
};

}  // namespace dudo::network
