#pragma once

#include <memory>
#include <string>

#include "dudo/game/bot.hpp"
#include "dudo/opponents/profile.hpp"

namespace dudo {

/// Plays any rules as a profile's fitted player does. Its expert moves are those of `master`.
std::shared_ptr<Bot> profile_bot(std::string name, const Profile& profile);

}  // namespace dudo
