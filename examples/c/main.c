/* Solves a round under a house rule, plays the shipped solution at a table, and steps a batch. */

#include <dudo/dudo.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ACTIONS = 64, GAMES = 256 };

static void check(dudo_status status) {
  if (status == DUDO_OK) return;
  fprintf(stderr, "error %d: %s\n", status, dudo_last_error());
  exit(EXIT_FAILURE);
}

static void solve_an_endgame(void) {
  const int dice[] = {1, 1};
  const int hand[] = {5};
  dudo_rules* rules;
  dudo_game* round;
  dudo_solution* solution;
  check(dudo_rules_new("perudo", 6, &rules));
  check(dudo_rules_set(rules, "min_opening", "2"));
  check(dudo_round_new(rules, dice, 2, &round));
  check(dudo_solve(round, NULL, NULL, NULL, &solution));

  dudo_solution_info solved;
  check(dudo_solution_describe(solution, &solved));
  printf("If an opening needs two dice, the endgame is worth %.4f to %.4f.\n", solved.lower,
         solved.upper);

  dudo_game_info game;
  double probabilities[MOST_ACTIONS];
  check(dudo_game_describe(round, &game));
  check(dudo_solution_probabilities(solution, hand, 1, NULL, 0, probabilities, MOST_ACTIONS));
  for (int action = 0; action < game.num_actions; ++action) {
    char name[8];
    if (probabilities[action] < 0.01) continue;
    check(dudo_game_action_name(round, action, name, sizeof name));
    printf("With a five, open %s %.0f%% of the time.\n", name, 100 * probabilities[action]);
  }
  dudo_solution_free(solution);
  dudo_game_free(round);
  dudo_rules_free(rules);
}

static void play_a_match(const dudo_game* match, dudo_bot* const bots[2]) {
  dudo_table* table;
  dudo_table_info now;
  check(dudo_table_new(match, /* seed */ 1, &table));
  check(dudo_table_describe(table, &now));
  while (!now.over) {
    int action;
    dudo_reveal reveal;
    char claim[8];
    check(dudo_bot_choose(bots[now.player], table, &action));
    check(dudo_table_apply(table, now.player, action, &reveal));
    check(dudo_table_describe(table, &now));
    if (!reveal.ended) continue;
    check(dudo_game_action_name(match, reveal.claim, claim, sizeof claim));
    printf("Seat %d challenges %s, and finds %d. The dice are %d and %d.\n", reveal.caller, claim,
           reveal.count, now.dice[0], now.dice[1]);
  }
  printf("Seat %d wins.\n", now.winner);
  dudo_table_free(table);
}

/* Challenges whenever it can, and otherwise makes the first legal claim. */
static void step_a_batch(const dudo_game* match, const dudo_bot* opponent) {
  const dudo_env_options options = {
      .num_envs = GAMES, .threads = 1, .seat = 0, .num_opponents = 1, .opponents = &opponent};
  dudo_game_info game;
  dudo_env* env;
  dudo_batch batch;
  int ended = 0;
  int won = 0;
  check(dudo_game_describe(match, &game));
  check(dudo_env_new(match, &options, &env));
  check(dudo_env_reset(env, NULL, &batch));
  for (int step = 0; step < 20; ++step) {
    int64_t actions[GAMES];
    for (int row = 0; row < GAMES; ++row) {
      const uint8_t* legal = batch.action_mask + row * game.num_actions;
      actions[row] = legal[game.challenge] ? game.challenge : 0;
      while (!legal[actions[row]]) ++actions[row];
    }
    check(dudo_env_step(env, actions, GAMES, &batch));
    for (int row = 0; row < GAMES; ++row) {
      ended += batch.terminated[row];
      won += batch.rewards[row * game.players] > 0;
    }
  }
  printf("Always challenging wins %d of %d matches against basic.\n", won, ended);
  dudo_env_free(env);
}

int main(void) {
  const int dice[] = {5, 5};
  dudo_rules* rules;
  dudo_game* match;
  dudo_bot* bots[2];
  check(dudo_rules_new("dudo", 6, &rules));
  check(dudo_match_new(rules, dice, 2, &match));
  check(dudo_bot_new("equilibrium", NULL, 0, NULL, &bots[0]));
  check(dudo_bot_new("basic", NULL, 0, NULL, &bots[1]));

  solve_an_endgame();
  play_a_match(match, bots);
  step_a_batch(match, bots[1]);

  const dudo_status refused = dudo_rules_set(rules, "order", "backwards");
  printf("Bad input is error %d: %s\n", refused, dudo_last_error());

  dudo_bot_free(bots[0]);
  dudo_bot_free(bots[1]);
  dudo_game_free(match);
  dudo_rules_free(rules);
  return refused == DUDO_ERROR_INPUT ? EXIT_SUCCESS : EXIT_FAILURE;
}
