/* The rows of the options that bear on an export, and what changing each does. */

#include "dialogs/lw-export-dialog-private.h"

#include "bake/mouth/lw-timing.h"
#include "dialogs/lw-option-control.h"
#include "edit/lw-voice-edit.h"
#include "formats/lw-solo-option.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"

/* Each voice may have a rig of its own. */
static void
reload_rig (LwExportDialog *self)
{
  for (guint i = 0; i < self->controls->len; i++)
    if (g_str_equal (lw_option_control_get_option (self->controls->pdata[i])->name, "retarget"))
      lw_option_control_load (self->controls->pdata[i],
                              lw_document_get_settings_for (self->document, "retarget"));
}

static void
on_recipe_changed (LwOptionControl *control, LwExportDialog *self)
{
  const char *name = lw_option_control_get_option (control)->name;
  g_autoptr (LwDocument) old = self->document;

  self->document = lw_document_copy (old);
  lw_document_set_setting (self->document, name, lw_option_control_get_value (control), NULL);
  g_hash_table_insert (self->overrides, (gpointer) name,
                       g_strdup (lw_option_control_get_value (control)));
  if (g_str_equal (name, "voice") && self->format->needs.can_solo)
    lw_writer_set_solo (&self->format->needs, self->settings,
                        lw_option_control_get_value (control) != NULL);
  else if (g_str_equal (name, "voice"))
    {
      self->each_voice = lw_option_control_get_value (control) == NULL;
      reload_rig (self);
    }
  lw_export_dialog_try_out (self);
}

static void
on_setting_changed (LwOptionControl *control, LwExportDialog *self)
{
  lw_settings_set (self->settings, lw_option_control_get_option (control)->name,
                   lw_option_control_get_value (control), NULL);
  lw_export_dialog_try_out (self);
}

static LwOptionControl *
add_row (LwExportDialog *self, AdwPreferencesGroup *group, const LwOption *option)
{
  gboolean is_writers = group == self->format_group;
  LwOptionControl *control = lw_option_control_new (option, TRUE);

  lw_option_control_load (control, is_writers
                                     ? self->settings
                                     : lw_document_get_settings_for (self->document, option->name));
  g_signal_connect (control, "changed",
                    G_CALLBACK (is_writers ? on_setting_changed : on_recipe_changed), self);
  g_signal_connect_swapped (control, "checked", G_CALLBACK (lw_export_dialog_try_out), self);
  g_ptr_array_add (self->controls, control);

  adw_preferences_group_add (group, lw_option_row_new (control));
  gtk_widget_set_visible (GTK_WIDGET (group), TRUE);

  return control;
}

/* Returns %NULL if the format has no use for it. */
static LwOptionControl *
add_recipe_row (LwExportDialog *self, AdwPreferencesGroup *group, const char *name)
{
  const LwOption *option = lw_settings_find_option (self->document->recipe, name);

  return lw_format_has_stage (self->format, option->stage) ? add_row (self, group, option) : NULL;
}

/* A format that counts frames has a rate even when the source has none. */
static void
add_rate_row (LwExportDialog *self)
{
  g_autoptr (LwSettings) unset = lw_settings_copy (self->document->recipe);
  LwOptionControl *control = add_recipe_row (self, self->recipe_group, "out-fps");
  g_autofree char *fps = NULL;

  if (control == NULL || !self->format->needs.counts_frames)
    return;

  lw_settings_set (unset, "out-fps", NULL, NULL);
  fps =
    g_strdup_printf ("%g", lw_rate_get_fps (lw_timing_get_drawing_rate (self->document, unset)));
  lw_option_control_set_placeholder (control, fps);
}

static void
add_voice_row (LwExportDialog *self)
{
  const GPtrArray *voices = self->document->voices;
  const LwWriterNeeds *needs = &self->format->needs;
  gboolean takes_all =
    needs->can_solo ? lw_writer_takes_every_voice (needs, self->settings) : self->each_voice;

  g_free (self->voices);
  self->voices = g_new0 (LwChoice, voices->len + 1);
  for (guint i = 0; i < voices->len; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i + 1);
      LwExcerpt name = lw_span_excerpt (lw_span (((const LwVoice *) voices->pdata[i])->name));

      self->voices[i] = (LwChoice){ g_string_chunk_insert (self->strings, number),
                                    g_string_chunk_insert (self->strings, name.text) };
    }

  self->voice_option = (LwOption){ "voice",
                                   N_ ("Voice"),
                                   N_ ("The speaker to export"),
                                   LW_OPTION_CHOICE,
                                   .choices = self->voices,
                                   .placeholder = needs->can_solo ? N_ ("The whole cast")
                                                                  : N_ ("All, a file for each") };
  lw_option_control_set_value (
    add_row (self, self->recipe_group, &self->voice_option),
    takes_all ? NULL : self->voices[lw_document_get_active_index (self->document)].value);
}

void
lw_export_dialog_add_rows (LwExportDialog *self)
{
  g_autoptr (LwDocument) resolved = lw_export_dialog_resolve_look (self);
  const LwFormat *format = self->format;

  if (self->document->voices->len > 1
      && (!format->needs.holds_every_voice || format->needs.can_solo))
    add_voice_row (self);

  /* A render moves as the stage does. */
  if (!lw_export_dialog_renders (self))
    add_recipe_row (self, self->recipe_group, "retarget");

  /* Left automatic, it may give this file steps where the lanes have none, which its row says. */
  if (self->document->voices->len > 0 && !lw_export_dialog_renders (self))
    add_recipe_row (self, self->recipe_group, "coarticulate");
  add_rate_row (self);

  for (guint i = 0; i < lw_settings_get_n_options (self->settings); i++)
    {
      const LwOption *option = lw_settings_get_option (self->settings, i);

      /* The row of the voice says that. */
      if (lw_document_uses_option (resolved, option) && !g_str_equal (option->name, LW_SOLO))
        add_row (self, self->format_group, option);
    }

  add_recipe_row (self, self->part_group, "start");
  add_recipe_row (self, self->part_group, "end");

  if (!lw_export_dialog_renders (self))
    add_recipe_row (self, self->part_group, "channels");
  add_recipe_row (self, self->part_group, "epsilon");
}

void
lw_export_dialog_remove_rows (LwExportDialog *self)
{
  while (self->controls->len > 0)
    {
      GtkWidget *control = g_ptr_array_steal_index (self->controls, self->controls->len - 1);
      GtkWidget *row = gtk_widget_get_ancestor (control, ADW_TYPE_ACTION_ROW);

      g_signal_handlers_disconnect_by_data (control, self);
      adw_preferences_group_remove (
        ADW_PREFERENCES_GROUP (gtk_widget_get_ancestor (row, ADW_TYPE_PREFERENCES_GROUP)), row);
    }

  gtk_widget_hide (GTK_WIDGET (self->format_group));
}
