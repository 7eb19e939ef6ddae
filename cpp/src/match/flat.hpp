#pragma once

// The bytes of a solution's flat form, which docs/certificates.md describes.

#include <string>
#include <string_view>
#include <vector>

#include "dudo/multiway/strategy.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo::flat {

void append_section(std::string& file, std::string_view bytes);
/// Throws InputError unless `bytes` is a run of whole sections that match their checksums.
std::vector<std::string_view> split_sections(std::string_view bytes);

std::string encode(const Strategy& strategy);
Strategy decode(const Round& round, std::string_view bytes);
std::string encode(const MultiwayStrategy& strategy);
MultiwayStrategy decode(const MultiwayRound& round, std::string_view bytes);

}  // namespace dudo::flat
