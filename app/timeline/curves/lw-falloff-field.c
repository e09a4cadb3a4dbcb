#include "timeline/curves/lw-falloff-field.h"

#include "dialogs/lw-number-field.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

#define STEP_SECONDS 0.05
#define STEPS_PER_PAGE 5

static LwNumberField
get_field (LwEditor *editor)
{
  static const LwOption option = { "falloff",
                                   N_ ("Falloff"),
                                   NULL,
                                   LW_OPTION_NUMBER,
                                   NULL,
                                   0,
                                   LW_MAX_FALLOFF,
                                   .stage = LW_FIELD_LENGTH,
                                   .slider = { 0, LW_MAX_FALLOFF } };

  return (LwNumberField){ &option, lw_viewport_get_field_rate (lw_editor_get_viewport (editor)) };
}

static char *
dup_text (LwEditor *editor, double seconds)
{
  const LwNumberField field = get_field (editor);
  char value[G_ASCII_DTOSTR_BUF_SIZE];

  return lw_number_field_dup_text (&field, g_ascii_dtostr (value, sizeof value, seconds));
}

char *
lw_falloff_field_dup_text (LwEditor *editor)
{
  return dup_text (editor, lw_editor_get_falloff (editor));
}

static gboolean
show_value (GtkSpinButton *button, LwEditor *editor)
{
  g_autofree char *text = dup_text (editor, gtk_spin_button_get_value (button));

  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (button))))
    gtk_editable_set_text (GTK_EDITABLE (button), text);

  return TRUE;
}

/* Text that is no falloff leaves it as it was. */
static int
read_value (GtkSpinButton *button, double *seconds, LwEditor *editor)
{
  const LwNumberField field = get_field (editor);
  g_autofree char *value =
    lw_number_field_parse (&field, gtk_editable_get_text (GTK_EDITABLE (button)), NULL);

  *seconds = value != NULL ? g_ascii_strtod (value, NULL) : gtk_spin_button_get_value (button);
  return TRUE;
}

static void
follow_ruler (GtkSpinButton *button)
{
  LwEditor *editor = g_object_get_data (G_OBJECT (button), "editor");
  LwRate rate = get_field (editor).rate;
  double step = lw_rate_is_set (rate) ? lw_rate_get_time (rate, 1) : STEP_SECONDS;

  gtk_spin_button_set_increments (button, step, STEPS_PER_PAGE * step);
  show_value (button, editor);
}

void
lw_falloff_field_bind (GtkSpinButton *button, LwEditor *editor)
{
  LwViewport *viewport = lw_editor_get_viewport (editor);

  g_object_set_data (G_OBJECT (button), "editor", editor);
  gtk_spin_button_set_range (button, 0, LW_MAX_FALLOFF);
  g_object_bind_property (editor, "falloff", button, "value",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (button, "output", G_CALLBACK (show_value), editor, 0);
  g_signal_connect_object (button, "input", G_CALLBACK (read_value), editor, 0);
  lw_follow (viewport, "rescaled", follow_ruler, button);
  lw_follow (viewport, "clip-changed", follow_ruler, button);
}
