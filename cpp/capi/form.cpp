#include <algorithm>

#include "dudo/lp/sequence_form.hpp"
#include "objects.hpp"

using namespace dudo;
using namespace dudo::capi;

/// It makes at once all the arrays that it lends out, so that threads may share it.
struct dudo_form {  // NOLINT(readability-identifier-naming)
  static constexpr const char* kKind = "form";

  explicit dudo_form(const dudo_game& round) : game(round), form(round.round()) {
    if (round.match.players() == 2) payoff = form.payoff();
    for (Seat seat = 0; seat < round.match.players(); ++seat) {
      constraints.push_back(form.constraints(seat));
    }
    for (const Rung rung : form.tree().rung) {
      actions.push_back(rung == kNoRung ? DUDO_NONE : round.round().action_id(rung));
    }
  }

  Tag<dudo_form> tag;
  dudo_game game;
  SequenceForm form;
  SparseMatrix payoff;
  std::vector<SparseMatrix> constraints;
  std::vector<std::int32_t> actions;
};

namespace {

dudo_matrix lent(const SparseMatrix& matrix) {
  return {.rows = matrix.rows,
          .columns = matrix.columns,
          .entries = static_cast<std::int32_t>(matrix.value.size()),
          .row = matrix.row.data(),
          .column = matrix.column.data(),
          .value = matrix.value.data()};
}

template <class T>
void write_all(const char* name, const std::vector<T>& values, T* entries, int size) {
  std::ranges::copy(values, output(name, entries, size, static_cast<int>(values.size())).begin());
}

}  // namespace

dudo_status dudo_form_new(const dudo_game* round, dudo_form** form) {
  return hand_over(form, [&] { return dudo_form(checked(round)); });
}

void dudo_form_free(dudo_form* form) { destroy(form); }

dudo_status dudo_form_tree(const dudo_form* form, dudo_tree* tree) {
  return guarded([&] {
    const PublicTree& whole = checked(form).form.tree();
    required(tree, "tree") = {.num_nodes = static_cast<std::int32_t>(whole.parent.size()),
                              .parent = whole.parent.data(),
                              .action = form->actions.data(),
                              .first_child = whole.first_child.data()};
  });
}

dudo_status dudo_form_payoff(const dudo_form* form, dudo_matrix* payoff, double* scale) {
  return guarded([&] {
    checked(form).form.check_has_payoff();
    dudo_matrix& matrix = required(payoff, "payoff");
    required(scale, "scale") = static_cast<double>(form->form.scale());
    matrix = lent(form->payoff);
  });
}

dudo_status dudo_form_constraints(const dudo_form* form, int seat, dudo_matrix* constraints) {
  return guarded([&] {
    const Seat owner = checked(form).game.seat(seat);
    required(constraints, "constraints") = lent(form->constraints[owner]);
  });
}

dudo_status dudo_form_indices(const dudo_form* form, int seat, int64_t* indices, int size) {
  return guarded(
      [&] { write_all("indices", checked(form).form.infoset_indices(seat), indices, size); });
}

dudo_status dudo_form_sequences(const dudo_form* form, int seat, int32_t* sequences, int size) {
  return guarded(
      [&] { write_all("sequences", checked(form).form.sequences(seat), sequences, size); });
}

dudo_status dudo_strategy_from_plans(const dudo_form* form, const double* plans, int64_t size,
                                     dudo_strategy** strategy) {
  return hand_over(strategy, [&] {
    std::int64_t sequences = 0;
    for (const SparseMatrix& own : checked(form).constraints) sequences += own.columns;
    std::span rest =
        whole_input("plans", plans, size, sequences, "one for each sequence of each seat");
    std::vector<Tree> trees;
    for (Seat seat = 0; const SparseMatrix& own : form->constraints) {
      const std::string name = "seat " + std::to_string(seat) + "'s plan";
      trees.push_back(form->form.from_plan(seat++, rest.first(own.columns), name));
      rest = rest.subspan(own.columns);
    }
    return dudo_strategy::of(form->game, std::move(trees));
  });
}

dudo_status dudo_strategy_plan(const dudo_strategy* strategy, const dudo_form* form, int seat,
                               double* plan, int size) {
  return guarded([&] {
    const Match& own = checked(strategy).game.match;
    const Match& other = checked(form).game.match;
    if (own.rules() != other.rules() || !std::ranges::equal(own.dice(), other.dice())) {
      throw InputError("the strategy and the form are for different rules or dice");
    }
    const Seat owner = form->game.seat(seat);
    const auto* of_two = std::get_if<Strategy>(&strategy->play);
    const std::vector<double> found =
        of_two == nullptr
            ? form->form.to_plan(owner, std::get<MultiwayStrategy>(strategy->play).tree(owner))
            : form->form.to_plan(owner, *of_two->explicit_tree(kPlayers[owner]));
    write_all("plan", found, plan, size);
  });
}
