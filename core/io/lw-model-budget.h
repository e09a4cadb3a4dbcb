#pragma once

#include "io/lw-input.h"

/* Adds @n_numbers to the @n_spent of a model whose files have @size bytes. Fails once they pass the
 * limit for that size, and after any other error. */
gboolean lw_model_budget_spend (LwInput *input, guint64 size, guint64 *n_spent, guint64 n_numbers);

/* These fail by name past their limits. */
gboolean lw_model_check_parts (LwInput *input, guint n_parts);
gboolean lw_model_check_morphs (LwInput *input, guint n_morphs);

/* Returns @weight, or else 0. */
float lw_model_check_weight (LwInput *input, double weight);

/* Fails because what is called @name lies past LW_MAX_MODEL_METRES. */
void lw_model_fail_too_far (LwInput *input, const char *name);
