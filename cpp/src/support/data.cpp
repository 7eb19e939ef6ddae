#include "dudo/support/data.hpp"

#include <cstdlib>
#include <deque>
#include <mutex>
#include <string>
#include <system_error>
#include <utility>

#include "dudo/support/error.hpp"
#include "support/text.hpp"

namespace dudo {
namespace {

struct Folders {
  std::mutex mutex;
  std::deque<std::filesystem::path> list{
#ifdef DUDO_BUILT_DATA_FOLDER
      u8"" DUDO_BUILT_DATA_FOLDER
#endif
  };
};

Folders& folders() {
  static Folders known;
  return known;
}

}  // namespace

void add_data_folder(std::filesystem::path folder) {
  const std::scoped_lock lock(folders().mutex);
  folders().list.push_front(std::move(folder));
}

std::filesystem::path data_file(std::string_view name) {
  const std::scoped_lock lock(folders().mutex);
  auto places = folders().list;
  if (const char* chosen = std::getenv("DUDO_DATA"); chosen != nullptr && *chosen != '\0') {
    places.emplace_front(chosen);
  }
  std::string tried;
  for (const std::filesystem::path& folder : places) {
    if (std::error_code error; exists(folder / name, error)) return folder / name;
    tried += (tried.empty() ? " in " : " or in ") + path_text(folder);
  }
  throw FileError("cannot find the shipped file " + std::string(name) + tried +
                  "; set the environment's DUDO_DATA to the folder that has it");
}

}  // namespace dudo
