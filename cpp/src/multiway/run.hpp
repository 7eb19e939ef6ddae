#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "dudo/multiway/strategy.hpp"
#include "multiway/reshape.hpp"
#include "multiway/traversals.hpp"

namespace dudo::multiway {

/// What best responses in 32-bit floats make of the average.
struct Estimate {
  double exploitability;  ///< If every seat must keep to the floor.
  double pass_share;      ///< How often the opener passes.
  std::vector<Candidate> candidates;
};

/// The tree and its schedule. An epoch is `begin_epoch`, some iterations, `estimate` and `reshape`.
class Run {
 public:
  Run(const MultiwayRound& round, int floor);

  [[nodiscard]] std::uint64_t iterations() const { return iterations_; }
  [[nodiscard]] int floor() const { return tables_->floor(); }
  /// Numbers in the tree's rows.
  [[nodiscard]] double entries() const { return bytes_ / sizeof(float); }
  /// The solver's storage, once the tree has this many more moves.
  [[nodiscard]] double bytes_with(std::size_t moves) const;

  /// Gives the epoch's length in iterations.
  int begin_epoch(Traversals& traversals);
  void iterate(Traversals& traversals);
  Estimate estimate(Traversals& traversals);
  void reshape(std::vector<Candidate> candidates);

  /// Lowers the floor if the opener still passes as play settles, and says whether it did.
  bool review_floor(double pass_share, double estimate);

  /// Rounded as finely as this exploitability needs.
  MultiwayStrategy average(double exploitability, int threads, const Poll& poll);

  [[nodiscard]] std::vector<std::uint32_t> save() const;
  /// About the bytes of a tree that was saved as this many words.
  static double restored_bytes(std::uint64_t words);
  /// Throws InputError unless the words were saved from a run of this round.
  static Run restored(const MultiwayRound& round, std::span<const std::uint32_t> words);

 private:
  [[nodiscard]] double price() const;
  void propagate_reach(Traversals& traversals, Play play);

  std::unique_ptr<const KernelTables> tables_;
  Node root_;
  double bytes_ = 0;
  std::uint64_t iterations_ = 0;
  std::uint64_t scaled_at_ = 1;  // The iteration at which the averages' weights came to one.
  std::uint64_t lowered_at_ = 0;
};

}  // namespace dudo::multiway
