#include "dudo/evaluate/audit.hpp"

#include "bindings.hpp"
#include "dudo/game/infosets.hpp"
#include "dudo/play/as_strategy.hpp"
#include "dudo/support/error.hpp"

namespace dudo::bindings {
namespace {

/// Calls `function(player, hands, histories)`, which the caller keeps alive, with the GIL held.
Policy python_policy(const Round& round, py::handle function) {
  return [&round, function](std::span<const Question> questions, std::span<double> answers) {
    const py::gil_scoped_acquire gil;
    const Player player = player_after(questions.front().history.size());
    const std::size_t rows = answers.size() / round.num_actions();
    const std::size_t dice = round.dice(player);
    const std::size_t width = round.ladder().size();
    Array<std::int64_t> hands({rows, dice});
    Array<std::int64_t> histories({rows, width});
    std::int64_t* roll = hands.mutable_data();
    std::int64_t* history = histories.mutable_data();
    for (const Question& question : questions) {
      for (const auto hand : question.hands) {
        write_infoset(round, static_cast<int>(hand), question.history, {roll, dice},
                      {history, width});
        roll += dice;
        history += width;
      }
    }
    const auto table = function(player, hands, histories).cast<Array<double>>();
    if (std::cmp_not_equal(table.size(), answers.size())) {
      throw InputError("the policy's answer has the wrong size");
    }
    std::copy_n(table.data(), answers.size(), answers.begin());
  };
}

auto fields(const AuditResult& result) {
  const auto [opener, responder] = result.responses;
  return std::tuple(std::pair(opener.lower, opener.upper),
                    std::pair(responder.lower, responder.upper), result.exact, result.queries);
}

auto run_audit(const Round& round, py::handle asked, double seconds, double bytes, double gap,
               py::handle report) {
  const Policy policy = py::isinstance<BotInRound>(asked)
                            ? policy_of(asked.cast<const BotInRound&>())
                            : python_policy(round, asked);
  const py::gil_scoped_release unlocked;
  const Poll poll = python_poll();
  const auto interruptible = [&](std::span<const Question> questions, std::span<double> rows) {
    poll(0);
    policy(questions, rows);
  };
  Auditor auditor(round, interruptible);
  auditor.run({.target = gap,
               .time_limit = seconds,
               .memory_limit = static_cast<std::uint64_t>(std::min(bytes, 0x1p63))},
              [&](std::uint64_t /*queries*/) {
                const py::gil_scoped_acquire gil;
                report(fields(auditor.result()));
              });
  return fields(auditor.result());
}

}  // namespace

void bind_audit(py::module_& module) {
  module.def(
      "tabulate",
      [](const Round& round, py::handle policy) {
        return tabulate(round, python_policy(round, policy));
      },
      ReleaseGil());
  module.def("audit", run_audit);
}

}  // namespace dudo::bindings
