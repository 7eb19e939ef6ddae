#include "dudo/match/files.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <locale>
#include <memory>
#include <sstream>
#include <string_view>
#include <utility>

#include "dudo/game/options.hpp"
#include "dudo/support/error.hpp"
#include "io/bits.hpp"
#include "io/files.hpp"
#include "match/flat.hpp"

namespace dudo {
namespace {

constexpr std::array kShipped{"dudo", "perudo", "liars-dice"};

constexpr std::string_view kFormat = "dudo flat ";
constexpr std::string_view kVersion = "1\n";

/// A file's first section: lines of words and numbers. A section follows for each of its states.
struct Header {
  struct State {
    MatchState dice;
    Bounds bounds;
    Effort effort;
  };

  bool is_match = false;
  MatchState dice{};
  bool converged = false;
  Rules rules{};
  Payoffs payoffs{};
  std::optional<CalzaPayoffs> calza_payoffs{};
  std::vector<State> states{};
  /// Three or more players have these by seat, and no states.
  std::vector<int> seats_dice{};
  Certificate certificate{};
};

std::string header_text(const Header& header) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(std::numeric_limits<double>::max_digits10);
  const auto line = [&](const char* key, const auto&... values) {
    text << key;
    ((text << ' ' << values), ...);
    text << '\n';
  };
  if (header.seats_dice.empty())
    line(header.is_match ? "match" : "round", header.dice[0], header.dice[1]);
  for (std::size_t seat = 0; seat < header.seats_dice.size(); ++seat) {
    line("seat", header.seats_dice[seat], header.certificate.values[seat],
         header.certificate.gains[seat]);
  }
  line("converged", header.converged);
  // A later option is listed only if it is in use, so that earlier readers can open the file.
  constexpr int kAlwaysListed = 12;
  for (int place = 0; const RuleOption& option : rule_options()) {
    if (place++ >= kAlwaysListed && option.get(header.rules) == option.get(Rules())) continue;
    line("rule", option.name, option.spell(option.get(header.rules)));
  }
  for (const double payoff : header.payoffs[0]) line("opener-loses", payoff);
  for (const double payoff : header.payoffs[1]) line("responder-loses", payoff);
  if (const auto& calza = header.calza_payoffs) {
    line("calza", (*calza)[0][0], (*calza)[0][1], (*calza)[1][0], (*calza)[1][1]);
  }
  for (const auto& [dice, bounds, effort] : header.states) {
    line("state", dice[0], dice[1], bounds.lower, bounds.upper, effort.seconds,
         effort.exploitability);
  }
  return std::move(text).str();
}

Header read_header(std::string_view bytes) {
  // Refusals quote its words, so they must be text.
  if (!std::ranges::all_of(bytes, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); })) {
    throw InputError("its header has a byte that is not plain text");
  }
  std::istringstream text{std::string(bytes)};
  text.imbue(std::locale::classic());
  Header header;
  for (std::string key; text >> key;) {
    if (key == "match" || key == "round") {
      header.is_match = key == "match";
      text >> header.dice[0] >> header.dice[1];
    } else if (key == "seat") {
      text >> header.seats_dice.emplace_back() >> header.certificate.values.emplace_back() >>
          header.certificate.gains.emplace_back();
    } else if (key == "converged") {
      text >> header.converged;
    } else if (std::string name, value; key == "rule" && text >> name >> value) {
      rule_option(name).set(header.rules, rule_option(name).read(value));
    } else if (key == "opener-loses" || key == "responder-loses") {
      text >> header.payoffs[key == "opener-loses" ? 0 : 1].emplace_back();
    } else if (key == "calza") {
      header.calza_payoffs = CalzaPayoffs{};
      for (auto& row : *header.calza_payoffs) text >> row[0] >> row[1];
    } else if (key == "state") {
      auto& [dice, bounds, effort] = header.states.emplace_back(Header::State{});
      text >> dice[0] >> dice[1] >> bounds.lower >> bounds.upper >> effort.seconds >>
          effort.exploitability;
    } else {
      text.setstate(std::ios::failbit);
    }
    if (!text) throw InputError("its header has a line that cannot be read");
  }
  return header;
}

std::string start_file(const Header& header) {
  std::string file = std::string(kFormat).append(kVersion);
  io::append_section(file, header_text(header));
  return file;
}

/// Blames the file for whatever `read` refuses.
auto reading(const std::string& name, const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw FileError(name + " is damaged, altered or not a dudo file: " + error.what());
  }
}

void check_format(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("PK")) {
    throw FileError(name + " is packed as a zip, and this library reads a solution's flat form; " +
                    "the manual's page on files says how to convert it");
  }
  if (!bytes.starts_with(kFormat))
    throw FileError(name + " is damaged, altered or not a dudo file");
  if (!bytes.substr(kFormat.size()).starts_with(kVersion)) {
    throw FileError(name + " is of a newer version of the flat form: upgrade dudo to open it");
  }
}

MatchSolution match_of(const Header& header, const std::vector<std::string_view>& sections,
                       const std::shared_ptr<const std::string>& file, const std::string& name) {
  MatchSolution::Parts parts{.match = Match(header.rules, {header.dice[0], header.dice[1]}),
                             .states = {},
                             .efforts = {},
                             .source = {},
                             .converged = header.converged};
  std::map<MatchState, std::string_view> stored;
  for (std::size_t at = 0; const auto& [dice, bounds, effort] : header.states) {
    parts.states[dice] = bounds;
    parts.efforts[dice] = effort;
    stored.emplace(dice, sections[++at]);
  }
  // The sections point into `file`.
  parts.source = [file, stored, rules = header.rules, name](MatchState state) {
    return reading(name, [&] { return flat::decode(Round(rules, state), stored.at(state)); });
  };
  return MatchSolution(std::move(parts));
}

template <class Wanted>
Wanted load_as(const std::filesystem::path& path, const char* wanted) {
  constexpr std::array kHeld{"one round", "a match", "a round of three or more players"};
  auto found = from_flat(read_file(path), path_text(path));
  if (!std::holds_alternative<Wanted>(found)) {
    throw FileError(path_text(path) + " is a solution of " + kHeld.at(found.index()) + ", not of " +
                    wanted);
  }
  return std::get<Wanted>(std::move(found));
}

}  // namespace

std::string to_flat(const MatchSolution& solution) {
  const std::vector<MatchState> states = match_states(solution.match());
  Header header{.is_match = true,
                .dice = states.back(),
                .converged = solution.converged(),
                .rules = solution.match().rules()};
  for (const MatchState state : states) {
    header.states.push_back({state, solution.states().at(state), solution.efforts().at(state)});
  }
  std::string file = start_file(header);
  for (const MatchState state : states) {
    io::append_section(file, flat::encode(solution.round(state).strategy));
  }
  return file;
}

std::string to_flat(const Solution& solution) {
  const Round& round = solution.strategy.round();
  const MatchState dice{round.dice(Player::kOpener), round.dice(Player::kResponder)};
  Header header{.dice = dice,
                .converged = solution.converged,
                .rules = round.rules(),
                .payoffs = round.payoffs(),
                .states = {{dice, solution.bounds, Effort{}}}};
  if (round.has_calza()) header.calza_payoffs = round.calza_payoffs();
  std::string file = start_file(header);
  io::append_section(file, flat::encode(solution.strategy));
  return file;
}

std::string to_flat(const MultiwaySolution& solution) {
  const MultiwayRound& round = solution.strategy.round();
  const auto& [values, gains] = solution.certificate;
  if (values.size() != round.dice().size() || gains.size() != values.size()) {
    throw InputError("a certificate needs a value and a gain for each seat");
  }
  std::string file = start_file({.converged = solution.converged,
                                 .rules = round.rules(),
                                 .seats_dice = {round.dice().begin(), round.dice().end()},
                                 .certificate = solution.certificate});
  io::append_section(file, flat::encode(solution.strategy));
  return file;
}

AnySolution from_flat(std::string bytes, const std::string& name) {
  check_format(bytes, name);
  const auto file = std::make_shared<const std::string>(std::move(bytes));
  return reading(name, [&]() -> AnySolution {
    const auto sections =
        io::split_sections(std::string_view(*file).substr(kFormat.size() + kVersion.size()));
    const Header header = sections.empty() ? Header{} : read_header(sections[0]);
    const bool is_multiway = !header.seats_dice.empty();
    const std::size_t strategies = is_multiway ? 1 : header.states.size();
    if (strategies == 0 || sections.size() != 1 + strategies) {
      throw InputError("it is cut short, or has more than its header lists");
    }
    header.rules.validate();
    if (is_multiway) {
      const MultiwayRound round(header.rules, header.seats_dice);
      return MultiwaySolution{.strategy = flat::decode(round, sections[1]),
                              .certificate = header.certificate,
                              .converged = header.converged};
    }
    if (header.is_match) return match_of(header, sections, file, name);
    const Round round(header.rules, header.dice, header.payoffs, header.calza_payoffs);
    return Solution{.strategy = flat::decode(round, sections[1]),
                    .bounds = header.states[0].bounds,
                    .converged = header.converged};
  });
}

MatchSolution load(const std::filesystem::path& path) {
  return load_as<MatchSolution>(path, "a match");
}

Solution load_round(const std::filesystem::path& path) {
  return load_as<Solution>(path, "one round of two players");
}

MultiwaySolution load_multiway(const std::filesystem::path& path) {
  return load_as<MultiwaySolution>(path, "a round of three or more players");
}

bool holds_match(const std::filesystem::path& path) {
  return std::holds_alternative<MatchSolution>(from_flat(read_file(path), path_text(path)));
}

void save(const MatchSolution& solution, const std::filesystem::path& path) {
  replace_file(path, to_flat(solution));
}

void save(const Solution& solution, const std::filesystem::path& path) {
  replace_file(path, to_flat(solution));
}

void save(const MultiwaySolution& solution, const std::filesystem::path& path) {
  replace_file(path, to_flat(solution));
}

std::optional<std::filesystem::path> shipped_file(const Rules& rules) {
  rules.validate();
  for (const std::string name : kShipped) {
    if (two_player_relabelling(Rules::preset(name), rules)) return data_file(name + ".dudo");
  }
  return std::nullopt;
}

MatchSolution presolved(const Rules& rules) {
  if (const auto path = shipped_file(rules)) return load(*path).for_rules(rules);
  std::string served;
  for (const std::string& name : Rules::preset_names()) {
    if (shipped_file(Rules::preset(name))) served += (served.empty() ? "" : ", ") + name;
  }
  throw InputError("no solution is shipped for these rules, only for " + served +
                   "; solve their match, and use that solution");
}

}  // namespace dudo
