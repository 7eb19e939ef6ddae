#include "dudo/solve/audit.hpp"

#include <algorithm>
#include <utility>

#include "dudo/audit/auditor.hpp"
#include "dudo/play/batched_bot.hpp"

namespace dudo {
namespace {

class PolicyAsBot final : public BatchedBot {
 public:
  PolicyAsBot(const Round& round, const Policy& policy) : round_(round), policy_(policy) {}

  [[nodiscard]] std::string name() const override { return "the policy"; }

  void probabilities_of(std::span<const View> views, std::span<ActionMix> mixes) const override {
    std::vector<Question> questions;
    const Position* asked = nullptr;
    for (const View& view : views) {
      if (std::exchange(asked, &view.position()) != &view.position()) {
        std::vector<Rung>& history = questions.emplace_back().history;
        asked->for_each_claim(
            [&](Seat /*maker*/, Claim claim) { history.push_back(round_.ladder().rung(claim)); });
      }
      questions.back().hands.push_back(
          round_.hands(kPlayers[view.seat()]).index(view.hand().faces()));
    }
    const std::vector<double> rows = ask(round_, policy_, questions);
    for (auto probability = rows.begin(); ActionMix& mix : mixes) {
      for (int id = 0; id < round_.num_actions(); ++id) {
        mix.push_back({Action::from_id(round_.action_ids(), id), *probability++});
      }
    }
  }

 private:
  const Round& round_;
  const Policy& policy_;
};

}  // namespace

AuditResult audit(const Round& round, const Policy& policy, const AuditLimits& limits,
                  const std::function<void(const AuditResult&)>& report) {
  const PolicyAsBot bot(round, policy);
  const Match match(round.rules(), {round.dice(Player::kOpener), round.dice(Player::kResponder)});
  Auditor auditor(round, bot, match);
  const auto result = [&]() -> AuditResult {
    const AuditBounds found = auditor.bounds();
    return {{found.responses[0], found.responses[1]}, found.exact, found.queries};
  };
  auditor.run({.target = std::max(0.0, limits.gap),
               .time_limit = std::max(0.0, limits.seconds),
               .memory_limit = static_cast<std::uint64_t>(std::clamp(limits.bytes, 0.0, 0x1p63)),
               .threads = 1},
              [&](std::uint64_t /*queries*/) {
                if (report) report(result());
              });
  return result();
}

}  // namespace dudo
