#pragma once

#include "jobs/lw-open.h"

/* The first source that would lose curves to an earlier one in lw_inputs_join(), or %NULL. A
 * neutral pose, and a raw take beside its calibrated twin, lose nothing. */
const LwSource *lw_inputs_find_rival_take (const LwInputs *self);

/* Fails with a usage error if there is such a one. */
gboolean lw_inputs_check_takes (const LwInputs *self, GError **error);

/* The file that has @other_suffix where @path has @suffix, such as a raw take's neutral pose; or
 * %NULL if there is none. */
char *lw_find_take_partner (const char *path, const char *suffix, const char *other_suffix);
