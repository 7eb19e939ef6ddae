#include "dudo/play/registry.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "dudo/support/error.hpp"

// A line here registers a bot: it names the function, in bots/, that gives its BotType.
// clang-format off
#define DUDO_FOR_EACH_BOT(DO) \
  DO(random_bot) \
  DO(basic_bot) \
  DO(extended_bot) \
  DO(foreseeing_bot) \
  DO(bluffing_bot) \
  DO(belief_bot) \
  DO(master_bot) \
  DO(equilibrium_bot)
// clang-format on

namespace dudo {

#define DUDO_DECLARE(describe) BotType describe();
DUDO_FOR_EACH_BOT(DUDO_DECLARE)

std::span<const BotType> bot_types() {
#define DUDO_CALL(describe) describe(),
  static const std::vector<BotType> types{DUDO_FOR_EACH_BOT(DUDO_CALL)};
  return types;
}

namespace {

std::string names_of(const auto& named) {
  std::string names;
  for (const auto& each : named) names += (names.empty() ? "" : ", ") + each.name;
  return names.empty() ? "none" : names;
}

void check(const BotType& type, const std::string& name, double value) {
  const auto parameter = std::ranges::find(type.parameters, name, &BotParameter::name);
  if (parameter == type.parameters.end()) {
    throw InputError(type.name + " has no parameter '" + name + "'; it has " +
                     names_of(type.parameters));
  }
  const bool in_range = value >= parameter->lowest && value <= parameter->highest;
  if (in_range && (!parameter->whole || value == std::floor(value))) return;
  std::ostringstream message;
  message << type.name << "'s " << name << " must be "
          << (parameter->whole ? "a whole number " : "") << "from " << parameter->lowest << " to "
          << parameter->highest << ", not " << value;
  throw InputError(message.str());
}

const BotType& type_named(std::string_view name) {
  const auto types = bot_types();
  const auto type = std::ranges::find(types, name, &BotType::name);
  if (type != types.end()) return *type;
  throw InputError("unknown bot '" + std::string(name) + "'; the bots are " + names_of(types));
}

BotSettings completed(const BotType& type, BotSettings settings) {
  for (const auto& [key, value] : settings) check(type, key, value);
  for (const BotParameter& parameter : type.parameters) {
    settings.try_emplace(parameter.name, parameter.default_value);
  }
  return settings;
}

}  // namespace

std::shared_ptr<Bot> make_bot(std::string_view name, const BotSettings& settings) {
  const BotType& type = type_named(name);
  return type.make(completed(type, settings));
}

std::shared_ptr<Bot> make_bot(std::string_view name, const BotSettings& settings,
                              const std::filesystem::path& file) {
  const BotType& type = type_named(name);
  if (!type.file) throw InputError(type.name + " plays from no file");
  return type.file->make(completed(type, settings), file);
}

}  // namespace dudo
