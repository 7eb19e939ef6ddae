#pragma once

// What each function does at the border with C: it checks its arguments, and lets nothing throw.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "dudo/dudo.h"
#include "dudo/support/error.hpp"

namespace dudo::capi {

/// Keeps the message of the exception that is being handled, and gives its status.
dudo_status record_failure() noexcept;

template <class Body>
dudo_status guarded(const Body& body) noexcept {
  try {
    body();
    return DUDO_OK;
  } catch (...) {
    return record_failure();
  }
}

/// The first member of each object. Other languages pass objects as bare pointers, so it is what
/// tells a table from a bot.
template <class Object>
struct Tag {
  const char* const* kind = &Object::kKind;

  [[nodiscard]] bool is_right() const { return kind == &Object::kKind; }
};

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(std::string(name) + " is NULL");
  return *pointer;
}

template <class Object>
Object& checked(Object* object) {
  if (!required(object, Object::kKind).tag.is_right()) {
    throw InputError(std::string(Object::kKind) + " points to something else");
  }
  return *object;
}

/// Gives the caller the object that `make` returns, or NULL.
template <class Object, class Make>
dudo_status hand_over(Object** result, const Make& make) noexcept {
  return guarded([&] {
    required(result, "the place for the result") = nullptr;
    *result = new Object(make());  // NOLINT(bugprone-unhandled-exception-at-new): it is guarded.
  });
}

template <class Object>
void destroy(Object* object) noexcept {
  if (object != nullptr && object->tag.is_right()) delete object;
}

/// Throws InputError unless `value` is from `lowest` to `highest`.
int in_range(const char* name, int value, int lowest, int highest);

/// The caller's array of at most `most` entries. An empty one may be NULL.
template <class T>
std::span<const T> input(const char* name, const T* entries, int count, int most) {
  if (count < 0 || count > most) {
    throw InputError(std::string(name) + " may have 0 to " + std::to_string(most) +
                     " entries, not " + std::to_string(count));
  }
  if (count > 0) required(entries, name);
  return {entries, static_cast<std::size_t>(count)};
}

/// The caller's array, which must have just `needed` entries. `layout` says why.
template <class T>
std::span<const T> whole_input(const char* name, const T* entries, std::int64_t size,
                               std::int64_t needed, const char* layout) {
  if (size != needed) {
    throw InputError(std::string(name) + " needs " + std::to_string(needed) + " entries, not " +
                     std::to_string(size) + ": " + layout);
  }
  return {&required(entries, name), static_cast<std::size_t>(needed)};
}

/// The first `needed` entries of the caller's array.
template <class T>
std::span<T> output(const char* name, T* entries, int size, int needed) {
  if (size < needed) {
    throw InputError(std::string(name) + " needs room for " + std::to_string(needed) +
                     " entries, not " + std::to_string(size));
  }
  if (needed > 0) required(entries, name);
  return {entries, static_cast<std::size_t>(needed)};
}

std::string_view text(const char* name, const char* given);
std::filesystem::path path_of(const char* name, const char* given);
void write_text(const char* name, std::string_view text, char* buffer, int size);

/// The threads to use, where 0 is every core.
int checked_threads(int threads);

/// Tells the core where the data was installed. Call it before anything that may read some.
void find_shipped_data();

/// The name at `index` of a list that lasts as long as the program, or NULL.
template <class List, class Name = std::identity>
const char* name_at(int index, const List& list, Name name = {}) noexcept {
  const char* found = nullptr;
  guarded([&] {
    const auto& entries = list();
    if (index >= 0 && index < std::ssize(entries))
      found = std::invoke(name, entries[index]).c_str();
  });
  return found;
}

}  // namespace dudo::capi
