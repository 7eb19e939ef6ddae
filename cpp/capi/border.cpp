#include "border.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "dudo/play/bot.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo::capi {
namespace {

constexpr int kMaxThreads = 1024;

// Of a fixed size, so that reporting a lack of memory needs none.
thread_local std::array<char, 2048> last_error{};

dudo_status fail(dudo_status status, std::string_view message) noexcept {
  std::size_t length = std::min(message.size(), last_error.size() - 1);
  const auto splits_a_letter = [&] { return (message[length] & 0xc0) == 0x80; };
  while (length > 0 && length < message.size() && splits_a_letter()) --length;
  message.copy(last_error.data(), length);
  last_error[length] = '\0';
  return status;
}

}  // namespace

dudo_status record_failure() noexcept {
  try {
    throw;
  } catch (const IllegalMoveError& error) {
    return fail(DUDO_ERROR_ILLEGAL_MOVE, error.what());
  } catch (const TooLargeError& error) {
    return fail(DUDO_ERROR_TOO_LARGE, error.what());
  } catch (const FileError& error) {
    return fail(DUDO_ERROR_FILE, error.what());
  } catch (const InputError& error) {
    return fail(DUDO_ERROR_INPUT, error.what());
  } catch (const BotError& error) {
    return fail(DUDO_ERROR_BOT, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(DUDO_ERROR_FILE, error.what());
  } catch (const std::bad_alloc&) {
    return fail(DUDO_ERROR_MEMORY, "there is not enough memory");
  } catch (const std::exception& error) {
    return fail(DUDO_ERROR_OTHER, error.what());
  } catch (...) {
    return fail(DUDO_ERROR_OTHER, "an unknown exception was thrown");
  }
}

int in_range(const char* name, int value, int lowest, int highest) {
  if (value >= lowest && value <= highest) return value;
  throw InputError(std::string(name) + " must be from " + std::to_string(lowest) + " to " +
                   std::to_string(highest) + ", not " + std::to_string(value));
}

std::string_view text(const char* name, const char* given) { return &required(given, name); }

std::filesystem::path path_of(const char* name, const char* given) {
  const std::string_view bytes = text(name, given);
  if (bytes.empty()) throw InputError(std::string(name) + " is empty");
  return std::u8string(bytes.begin(), bytes.end());
}

void write_text(const char* name, std::string_view text, char* buffer, int size) {
  const std::span room = output(name, buffer, size, static_cast<int>(text.size()) + 1);
  *std::ranges::copy(text, room.begin()).out = '\0';
}

int checked_threads(int threads) {
  return in_range("threads", threads, 0, kMaxThreads) == 0 ? available_threads() : threads;
}

}  // namespace dudo::capi

const char* dudo_last_error() { return dudo::capi::last_error.data(); }
