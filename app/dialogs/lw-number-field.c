#include "dialogs/lw-number-field.h"

#include <math.h>

#include "model/lw-i18n.h"

#define TIME_STAGES (LW_STAGE_HOLD | LW_STAGE_SMOOTH | LW_STAGE_LAG | LW_STAGE_CUT)

static gboolean
is_time (const LwNumberField *self)
{
  return self->option->kind == LW_OPTION_NUMBER && (self->option->stage & TIME_STAGES) != 0;
}

static gboolean
is_in_frames (const LwNumberField *self)
{
  return is_time (self) && lw_rate_is_set (self->rate);
}

/* The ends of the crop are places on the ruler; the other times are lengths. */
static int
get_origin (const LwNumberField *self)
{
  return self->option->stage == LW_STAGE_CUT ? self->first_frame : 0;
}

static const char *
get_unit (const LwNumberField *self)
{
  /* Translators: frames and seconds, after a number in a narrow field. */
  return is_in_frames (self) ? C_ ("unit", "f") : C_ ("unit", "s");
}

double
lw_number_field_to_shown (const LwNumberField *self, double value)
{
  return is_in_frames (self) ? value * lw_rate_get_fps (self->rate) + get_origin (self) : value;
}

char *
lw_number_field_dup_value (const LwNumberField *self, double shown)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double value =
    is_in_frames (self) ? lw_rate_get_time (self->rate, shown - get_origin (self)) : shown;

  /* Adding 0 takes the sign off a negative zero. */
  return g_strdup (g_ascii_formatd (text, sizeof text, "%.12g", value + 0.0));
}

int
lw_number_field_get_digits (const LwNumberField *self)
{
  const LwOption *option = self->option;

  if (is_in_frames (self))
    return option->stage == LW_STAGE_SMOOTH ? 1 : 0;
  if (option->kind == LW_OPTION_INTEGER)
    return 0;

  return option->slider.end - option->slider.start <= 0.25 ? 3 : 2;
}

char *
lw_number_field_dup_text (const LwNumberField *self, const char *value)
{
  double shown = lw_number_field_to_shown (self, g_ascii_strtod (value, NULL));
  gboolean slides = self->option->slider.end > self->option->slider.start;
  int digits = lw_number_field_get_digits (self);
  int most = is_in_frames (self) ? 2 : 3;
  g_autofree char *number = NULL;

  if (!slides && !is_time (self))
    return g_strdup_printf ("%.12g", shown);

  /* A typed value may be finer than the slider's steps. */
  while (digits < most && fabs (remainder (shown, pow (10, -digits))) > pow (10, -most) / 2)
    digits++;

  number = g_strdup_printf ("%.*f", digits, shown);
  return g_strjoin (" ", number, is_time (self) ? get_unit (self) : NULL, NULL);
}

char *
lw_number_field_parse (const LwNumberField *self, const char *text, GError **error)
{
  g_autofree char *number = g_strstrip (g_strdup (text));
  g_autofree char *shown = NULL;
  g_autofree char *value = NULL;
  LwOption as_shown = *self->option;

  if (is_time (self) && g_str_has_suffix (number, get_unit (self)))
    number[strlen (number) - strlen (get_unit (self))] = '\0';

  as_shown.name = _ (self->option->label);
  as_shown.min = lw_number_field_to_shown (self, self->option->min);
  as_shown.max = lw_number_field_to_shown (self, self->option->max);
  shown = lw_option_parse (&as_shown, g_strchomp (number), error);
  if (shown == NULL || !is_in_frames (self))
    return g_steal_pointer (&shown);

  value = lw_number_field_dup_value (self, g_ascii_strtod (shown, NULL));
  return lw_option_parse (self->option, value, error);
}
