#include "dudo/game/past.hpp"

#include <string>

#include "dudo/support/error.hpp"

namespace dudo {

constinit const Past kNoPast;

Past Past::then(const Match& match, const FinishedRound& round) const {
  if (size() == kMaxRounds) {
    throw InputError("a match has at most " + std::to_string(kMaxRounds) + " rounds");
  }
  Past longer;
  longer.last_ = std::make_shared<const Node>(match, round, last_);
  return longer;
}

std::vector<const FinishedRound*> Past::rounds() const {
  std::vector<const FinishedRound*> all(size());
  for (const Node* node = last_.get(); node != nullptr; node = node->earlier.get()) {
    all[node->size - 1] = &node->round;
  }
  return all;
}

std::uint64_t Past::new_key() {
  static std::atomic<std::uint64_t> given = 0;
  return ++given;
}

Past::Node::Node(Match of, const FinishedRound& finished, std::shared_ptr<const Node> before)
    : match(std::move(of)),
      round(finished),
      earlier(std::move(before)),
      size(earlier ? earlier->size + 1 : 1) {}

Past::Node::~Node() {
  for (const Memo* memo = memos; memo != nullptr;) delete std::exchange(memo, memo->next);
}

const void* Past::Node::find(std::uint64_t key) const {
  const Memo* memo = memos;
  while (memo != nullptr && memo->key != key) memo = memo->next;
  return memo == nullptr ? nullptr : memo->value.get();
}

// Threads that race each add an equal value. No lock: a step may wait for Python's.
const void* Past::Node::keep(std::uint64_t key, std::shared_ptr<const void> value) const {
  auto* memo = new Memo{.key = key, .value = std::move(value), .next = memos};
  while (!memos.compare_exchange_weak(memo->next, memo)) {
  }
  return memo->value.get();
}

}  // namespace dudo
