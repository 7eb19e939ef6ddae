#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "audit/tree.hpp"
#include "dudo/play/bot.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo::auditing {

/// Something to find out about one of the agent's decisions.
struct Request {
  /// What the hands up to the next chunk do.
  static Request next_chunk(Turn& turn, Branch& branch);
  /// What every hand does.
  static Request everything(Turn& turn, Branch& branch);

  [[nodiscard]] std::span<const HandRange::Entry> hands() const;

  Turn* turn;
  Branch* branch;
  std::uint16_t after;  ///< It asks about the chunks after this one,
  std::uint16_t upto;   ///< and up to this.
  /// The replies whose turns it opens. It must then ask everything.
  std::vector<Rung> opens = {};
};

/// Puts requests to an agent in batches, and writes its answers into the trees.
class Querier {
 public:
  struct Options {
    int threads;
    std::function<bool()> may_go_on;  ///< Asked before each batch, on any thread.
    Poll poll;
  };

  explicit Querier(const Bot& agent) : agent_(agent) {}

  /// No two requests may be about one branch. It gives the turns that it opened.
  std::vector<Turn*> ask(std::vector<Request> requests, const Options& options);
  /// Asks about the first chunk in each branch of these turns that has had none.
  void probe(std::span<Turn* const> turns, const Options& options);

  [[nodiscard]] std::uint64_t queries() const { return queries_; }
  /// What the trees take, roughly.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  void ask_batch(std::span<const Request> batch, std::vector<ActionMix>& mixes);

  const Bot& agent_;
  std::vector<std::vector<ActionMix>> mixes_;  // By thread.
  std::atomic<std::uint64_t> queries_ = 0;
  std::atomic<std::uint64_t> bytes_ = 0;
};

}  // namespace dudo::auditing
