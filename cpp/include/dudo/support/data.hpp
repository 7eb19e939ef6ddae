#pragma once

// Where the data that ships with the library lives.

#include <filesystem>
#include <string_view>

namespace dudo {

/// The shipped file of this name. It is sought in the folder that the environment's `DUDO_DATA`
/// names, then in the added folders, newest first, and then where the library was built.
/// Throws FileError, with the folders, if none has it.
std::filesystem::path data_file(std::string_view name);

void add_data_folder(std::filesystem::path folder);

// An installed library cannot know where it is, so its CMake package tells each program.
#ifdef DUDO_DATA_FOLDER
inline const bool kDataFolderIsAdded = (add_data_folder(u8"" DUDO_DATA_FOLDER), true);
#endif

}  // namespace dudo
