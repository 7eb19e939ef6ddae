#include "network/hand_table.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <numeric>

#include "dudo/game/hands.hpp"

namespace dudo::network {
namespace {

constexpr std::array<std::uint8_t, kMaxFaces> kEachFace{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};

}  // namespace

bool HandTable::lists(int faces, int dice) {
  int hands = 1;
  for (int die = 1; die <= dice; ++die) hands = hands * (faces - 1 + die) / die;
  return dice < kernels::kCountTerms && hands <= kMaxWidth;
}

bool HandTable::lists(const Position& position) {
  int most = 0;
  for (Seat seat = 0; seat < position.players(); ++seat) most = std::max(most, position.dice(seat));
  return lists(position.rules().faces, most);
}

const HandTable& HandTable::of(const Rules& rules, int dice) {
  struct Slot {
    std::once_flag made;
    std::unique_ptr<const HandTable> table;
  };
  static std::array<std::array<std::array<Slot, kernels::kCountTerms>, kMaxFaces + 1>,
                    kMaxFaces + 1>
      slots;
  Slot& slot = slots[rules.faces][number(rules.wild.value_or(Face{}))][dice];
  std::call_once(slot.made, [&] { slot.table = std::make_unique<HandTable>(rules, dice); });
  return *slot.table;
}

HandTable::HandTable(const Rules& rules, int dice) : dice_(dice), faces_(rules.faces) {
  const Hands all(rules, dice);
  width_ = (all.size() + kernels::kHandBlock - 1) / kernels::kHandBlock * kernels::kHandBlock;
  odds_.resize(width_);
  ones_.assign(width_, 1);
  counts_.resize(static_cast<std::size_t>(faces_) * width_);
  has_count_.resize((dice + 1) * counts_.size());
  for (int hand = 0; hand < all.size(); ++hand) {
    hands_.emplace_back(rules, all.hand(hand));
    odds_[hand] = static_cast<float>(all.probabilities()[hand]);
    for (int row = 0; row < faces_; ++row) {
      const int count = counts_[(row * width_) + hand] = all.counts(face_of(row + 1))[hand];
      has_count_[(((count * faces_) + row) * width_) + hand] = 1;
    }
  }
  sum_by_counts(odds_.data(), count_odds_);
  by_bits_.resize(hands_.size());
  std::iota(by_bits_.begin(), by_bits_.end(), 0);
  std::ranges::sort(by_bits_, {}, [&](int hand) { return hands_[hand].bits(); });
}

int HandTable::index(Hand hand) const {
  return *std::ranges::lower_bound(by_bits_, hand.bits(), {},
                                   [&](int each) { return hands_[each].bits(); });
}

void HandTable::expand(std::span<const kernels::Terms> terms, const std::uint8_t* rows, float* out,
                       std::span<const float> traits) const {
  DUDO_KERNELS(hand_play).expand({.out = out,
                                  .terms = terms.data(),
                                  .faces = rows,
                                  .rows = static_cast<int>(terms.size()),
                                  .counts = counts_.data(),
                                  .width = width_,
                                  .traits = traits.data(),
                                  .trait_count = static_cast<int>(traits.size()) / width_});
}

void HandTable::add_lookups(std::span<const kernels::Terms> terms, int first, float keep,
                            float* out) const {
  DUDO_KERNELS(hand_play).add_lookups({.out = out,
                                       .terms = terms.data(),
                                       .faces = &kEachFace[first],
                                       .rows = static_cast<int>(terms.size()),
                                       .counts = counts_.data(),
                                       .width = width_},
                                      keep);
}

void HandTable::sum_by_count(const float* rows, int count, int face_row, float* sums,
                             int stride) const {
  DUDO_KERNELS(hand_play).row_products({.out = sums,
                                        .out_stride = stride,
                                        .left = rows,
                                        .left_rows = count,
                                        .right = &has_count_[face_row * width_],
                                        .right_rows = dice_ + 1,
                                        .right_stride = faces_ * width_,
                                        .width = width_});
}

void HandTable::sum_by_counts(const float* row, CountLanes& sums) const {
  sums = {};
  for (int count = 0; count <= dice_; ++count) {
    products(row, &has_count_[count * counts_.size()], faces_, sums[count].data());
  }
}

void HandTable::products(const float* row, const float* rows, int count, float* out) const {
  DUDO_KERNELS(hand_play).row_products({.out = out,
                                        .left = row,
                                        .right = rows,
                                        .right_rows = count,
                                        .right_stride = width_,
                                        .width = width_});
}

}  // namespace dudo::network
