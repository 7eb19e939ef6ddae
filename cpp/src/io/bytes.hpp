#pragma once

// Numbers, stored as they lie in memory.

#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo::io {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

/// The bytes of an array of numbers.
template <class Numbers>
std::string_view bytes_of(const Numbers& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(*numbers.data())};
}

/// Appends numbers to a string, or to a vector of words that are no wider than any of them.
template <class Buffer = std::string>
class ByteWriter {
 public:
  template <class Numbers>
  void write_all(const Numbers& numbers) {
    constexpr std::size_t kWord = sizeof(typename Buffer::value_type);
    static_assert(sizeof(*numbers.data()) % kWord == 0);
    const std::string_view bytes = bytes_of(numbers);
    const std::size_t start = buffer.size();
    buffer.resize(start + (bytes.size() / kWord));
    bytes.copy(reinterpret_cast<char*>(buffer.data() + start), bytes.size());
  }
  template <class Number>
  void write(Number number) {
    write_all(std::span(&number, 1));
  }

  Buffer buffer;
};

/// Reads what a ByteWriter wrote. It refuses by throwing an `Error` with the message `refusal`.
template <class Error = InputError>
class ByteReader {
 public:
  /// The bytes must outlive it.
  ByteReader(std::string_view bytes, std::string refusal)
      : rest_(bytes), refusal_(std::move(refusal)) {}

  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

  std::string_view take(std::size_t bytes) {
    require(bytes <= rest_.size());
    return std::exchange(rest_, rest_.substr(bytes)).substr(0, bytes);
  }
  /// Fills an array that has its size already.
  template <class Numbers>
  void read_all(Numbers& numbers) {
    const std::string_view bytes = take(bytes_of(numbers).size());
    bytes.copy(reinterpret_cast<char*>(numbers.data()), bytes.size());
  }
  template <class Number>
  Number read() {
    Number number{};
    std::memcpy(&number, take(sizeof(number)).data(), sizeof(number));
    return number;
  }

  void require(bool sound) const {
    if (!sound) throw Error(refusal_);
  }
  /// Refuses if anything is left.
  void finish() const { require(rest_.empty()); }

 private:
  std::string_view rest_;
  std::string refusal_;
};

}  // namespace dudo::io
