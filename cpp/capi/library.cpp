// The shared library itself: its version, and where it finds its data.

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "border.hpp"
#include "dudo/support/data.hpp"

namespace dudo::capi {
namespace {

/// Empty if the system will not say.
std::filesystem::path own_file() noexcept try {
  static const char kInside = 0;
#ifdef _WIN32
  constexpr DWORD kLongestPath = 32'768;
  HMODULE module = nullptr;
  GetModuleHandleExA(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      &kInside, &module);
  std::wstring name(kLongestPath, L'\0');
  name.resize(GetModuleFileNameW(module, name.data(), kLongestPath));
  return name;
#else
  Dl_info found{};
  return dladdr(&kInside, &found) == 0 ? "" : std::filesystem::canonical(found.dli_fname);
#endif
} catch (const std::exception&) {
  return {};
}

// Asked as the library loads, for its name may be relative to a folder that the program leaves.
const std::filesystem::path kOwnFile = own_file();

}  // namespace

void find_shipped_data() {
  [[maybe_unused]] static const bool kFound = [] {
    if (kOwnFile.empty()) return false;
    add_data_folder((kOwnFile.parent_path() / DUDO_DATA_FROM_LIBRARY).lexically_normal());
    return true;
  }();
}

}  // namespace dudo::capi

using namespace dudo::capi;

const char* dudo_version() { return DUDO_VERSION; }

dudo_status dudo_add_data_folder(const char* folder) {
  return guarded([&] {
    find_shipped_data();  // First, as the newest folder wins.
    dudo::add_data_folder(path_of("folder", folder));
  });
}
