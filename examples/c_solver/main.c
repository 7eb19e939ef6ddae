/* Chance-sampled CFR for one die each, on the library's index, and measured by its best response.
 */
#include <dudo/dudo.h>
#include <stdio.h>
#include <stdlib.h>

enum { FACES = 4, ACTIONS = (2 * FACES) + 1, INFOSETS = FACES << (2 * FACES - 1) /* A seat's. */ };
static double regret[2][INFOSETS][ACTIONS], total[2][INFOSETS][ACTIONS];

static void check(dudo_status status) {
  if (status != DUDO_OK) fprintf(stderr, "%s\n", dudo_last_error()), exit(1);
}

/* Each legal action in proportion to its weight, if that is positive. */
static void mix_of(const double* weights, const uint8_t* legal, double* mix) {
  double sum = 0;
  for (int a = 0; a < ACTIONS; ++a)
    sum += mix[a] = legal[a] * (weights[a] > 0 ? weights[a] : 1e-30);
  for (int a = 0; a < ACTIONS; ++a) mix[a] /= sum;
}

/* The value to `seat`, whose own play gets here with the chance `own`, and the other's `other`. */
static double walk(const dudo_table* table, int seat, double own, double other) {
  double mix[ACTIONS], values[ACTIONS] = {0}, value = 0;
  uint8_t legal[ACTIONS];
  int64_t index = 0;
  check(dudo_table_index(table, &index) || dudo_table_legal(table, legal, ACTIONS));
  mix_of(regret[seat][index], legal, mix);
  for (int a = 0; a < ACTIONS; ++a) {
    dudo_table* next = NULL;
    dudo_reveal reveal;
    double payoffs[2];
    if (!legal[a]) continue;
    check(dudo_table_copy(table, &next) || dudo_table_apply(next, seat, a, &reveal) ||
          dudo_table_payoffs(next, payoffs, 2));
    values[a] = reveal.ended ? payoffs[seat] : -walk(next, 1 - seat, other, own * mix[a]);
    value += mix[a] * values[a];
    dudo_table_free(next);
  }
  for (int a = 0; a < ACTIONS; ++a) regret[seat][index][a] += other * (values[a] - value);
  for (int a = 0; a < ACTIONS; ++a) total[seat][index][a] += own * mix[a];
  return value;
}

static int average(void* sums, const dudo_infoset* at, const uint8_t* legal, double* mix) {
  mix_of((double*)sums + (((at->seat * INFOSETS) + at->index) * ACTIONS), legal, mix);
  return 0;
}

int main(void) {
  const int dice[] = {1, 1};
  dudo_rules* rules = NULL;
  dudo_game* round = NULL;
  dudo_table* table = NULL;
  dudo_strategy* strategy = NULL;
  double gain = 0;
  check(dudo_rules_new("dudo", FACES, &rules) || dudo_round_new(rules, dice, 2, &round));
  for (uint64_t deal = 0; deal < 20000; ++deal) {
    check(dudo_table_new(round, deal, &table));
    walk(table, 0, 1, 1);
    dudo_table_free(table);
  }
  check(dudo_strategy_from_policy(round, average, total, &strategy) ||
        dudo_exploitability(strategy, &gain));
  printf("After 20000 deals the exploitability is %.4f.\n", gain);
  dudo_strategy_free(strategy), dudo_game_free(round), dudo_rules_free(rules);
  return gain < 0.03 ? 0 : 1;
}
