#include "io/lw-model-budget.h"

#include "model/lw-i18n.h"
#include "model/lw-limits.h"

gboolean
lw_model_budget_spend (LwInput *input, guint64 size, guint64 *n_spent, guint64 n_numbers)
{
  guint64 limit = MIN (LW_MODEL_NUMBERS + size * LW_MODEL_NUMBERS_PER_BYTE, LW_MAX_MODEL_NUMBERS);

  if (n_numbers > limit - *n_spent)
    return lw_input_fail_limit (
      input, 0,
      _ ("the model unpacks to more than %u million numbers, the limit for a file of its size"),
      (guint) (limit / 1000000));

  *n_spent += n_numbers;
  return lw_input_ok (input);
}

gboolean
lw_model_check_parts (LwInput *input, guint n_parts)
{
  return n_parts <= LW_MAX_MODEL_PARTS
         || lw_input_fail_limit (input, 0, _ ("the model has more parts than the limit of %d"),
                                 LW_MAX_MODEL_PARTS);
}

gboolean
lw_model_check_morphs (LwInput *input, guint n_morphs)
{
  return n_morphs <= LW_MAX_MODEL_MORPHS
         || lw_input_fail_limit (input, 0, _ ("the model has more morphs than the limit of %d"),
                                 LW_MAX_MODEL_MORPHS);
}

float
lw_model_check_weight (LwInput *input, double weight)
{
  if (ABS (weight) <= LW_MAX_MODEL_WEIGHT)
    return (float) weight;

  lw_input_fail_limit (input, 0, _ ("a morph’s weight of %g is past the limit of %d"), weight,
                       LW_MAX_MODEL_WEIGHT);
  return 0;
}

void
lw_model_fail_too_far (LwInput *input, const char *name)
{
  lw_input_fail_limit (input, 0, _ ("“%s” reaches past the limit of %.0f km"), name,
                       LW_MAX_MODEL_METRES / 1000);
}
