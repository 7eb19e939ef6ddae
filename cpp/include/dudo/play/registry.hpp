#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dudo/play/bot.hpp"
#include "dudo/support/data.hpp"

namespace dudo {

struct BotParameter {
  std::string name;
  double default_value;
  double lowest;
  double highest;
  std::string help;
  bool whole = false;  ///< Whether it takes whole numbers only.
};

using BotSettings = std::map<std::string, double, std::less<>>;

/// A file that a bot can play from, in place of the one that is shipped.
struct BotFile {
  std::string name;
  std::string help;
  std::shared_ptr<Bot> (*make)(const BotSettings& settings, const std::filesystem::path& file);
};

/// A built-in bot. `make` gets a checked value for every parameter.
struct BotType {
  std::string name;
  std::string summary;
  std::vector<BotParameter> parameters;
  std::shared_ptr<Bot> (*make)(const BotSettings& settings);
  std::optional<BotFile> file = std::nullopt;
};

template <class Concrete>
std::shared_ptr<Bot> construct_bot(const BotSettings& settings) {
  return std::make_shared<Concrete>(settings);
}

std::span<const BotType> bot_types();

/// Throws InputError, with the valid names or range, for an unknown bot or a bad setting.
std::shared_ptr<Bot> make_bot(std::string_view name, const BotSettings& settings = {});
/// For a bot that has a `BotFile`.
std::shared_ptr<Bot> make_bot(std::string_view name, const BotSettings& settings,
                              const std::filesystem::path& file);

}  // namespace dudo
