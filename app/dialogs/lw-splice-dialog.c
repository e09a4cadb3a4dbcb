#include "dialogs/lw-splice-dialog.h"

#include "audio/lw-decode.h"
#include "bake/curves/lw-channel-filter.h"
#include "dialogs/lw-choosers.h"
#include "dialogs/lw-detach.h"
#include "dialogs/lw-option-control.h"
#include "dialogs/lw-question.h"
#include "dialogs/lw-take-strip.h"
#include "files/lw-memory.h"
#include "io/lw-number.h"
#include "jobs/lw-splice-take.h"
#include "lw-task.h"
#include "model/lw-i18n.h"
#include "workspace/lw-clip-splice.h"

#define MEMORY LW_DIALOG_MEMORY ("splice")
#define N_COLUMNS 4

enum
{
  FROM,
  TO,
  AT,
  CROSSFADE,
  N_NUMBERS
};

static const char *const number_names[N_NUMBERS] = { "from", "to", "at", "crossfade" };

/* These belong to one clip, so they are not remembered. */
static const char *const times[] = { "from", "to", "at", NULL };

/* A take as the worker reads it. */
typedef struct
{
  char *path;
  LwDocument *document; /* the clip's */
  LwDocument *take;
  LwSound *sound; /* nullable */
  LwNotes *notes;
} Reading;

typedef struct
{
  AdwMessageDialog *dialog;
  LwClip *clip;
  LwSettings *settings;
  GCancellable *slot;
  LwDocument *take; /* these two are %NULL until one is read */
  LwNotes *notes;

  GtkLabel *file;
  GtkLabel *status;
  LwTakeStrip *strip;
  LwOptionControl *numbers[N_NUMBERS];
  GtkCheckButton *regions[LW_N_REGIONS];
  GtkCheckButton *sound;
} Dialog;

static void
reading_free (gpointer data)
{
  Reading *self = data;

  g_free (self->path);
  lw_document_unref (self->document);
  g_clear_pointer (&self->take, lw_document_unref);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static void
forget_take (Dialog *self)
{
  g_clear_pointer (&self->take, lw_document_unref);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
}

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  forget_take (self);
  g_object_unref (self->clip);
  lw_settings_free (self->settings);
  g_free (self);
}

static Dialog *
get_dialog (gpointer widget)
{
  return g_object_get_data (widget, "lw-splice");
}

/* With every region it is no list, so that curves of no region come too. */
static gboolean
store_regions (Dialog *self)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint count = 0;

  for (LwRegion region = 0; region < LW_N_REGIONS; region++)
    if (gtk_check_button_get_active (self->regions[region]))
      g_string_append_printf (list, "%s%s", count++ > 0 ? "," : "", lw_region_get_id (region));
  lw_settings_set (self->settings, "regions", count < LW_N_REGIONS ? list->str : NULL, NULL);

  return count > 0;
}

/* Takes the controls into the settings, and shows what follows from them. */
static void
update (Dialog *self)
{
  gboolean is_complete = store_regions (self);
  LwRange range = { 0 };

  for (int i = 0; i < N_NUMBERS; i++)
    {
      is_complete &= lw_option_control_is_valid (self->numbers[i]);
      lw_settings_set (self->settings, number_names[i],
                       lw_option_control_get_value (self->numbers[i]), NULL);
    }
  lw_settings_set (self->settings, "sound",
                   gtk_check_button_get_active (self->sound) ? "true" : "false", NULL);

  if (self->take != NULL)
    range = (LwRange){ lw_settings_get_number (self->settings, "from"),
                       lw_settings_is_set (self->settings, "to")
                         ? MIN (lw_settings_get_number (self->settings, "to"), self->take->duration)
                         : self->take->duration };

  lw_take_strip_set_range (self->strip, range);
  adw_message_dialog_set_response_enabled (self->dialog, "accept",
                                           is_complete && range.end > range.start);
}

static void
set_number (Dialog *self, int index, double seconds)
{
  g_autoptr (GString) text = g_string_new (NULL);

  lw_number_append (text, seconds, 3);
  lw_option_control_set_value (self->numbers[index], text->str);
}

static void
on_range_dragged (Dialog *self)
{
  LwRange range = lw_take_strip_get_range (self->strip);

  set_number (self, FROM, range.start);
  set_number (self, TO, range.end);
  update (self);
}

static void
read_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Reading *self = data;
  g_autoptr (LwSound) sound = NULL;
  GError *error = NULL;

  self->take = lw_splice_read_take (self->path, self->document, self->notes, &error);
  if (self->take == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (self->take->sound_path != NULL)
    sound = lw_sound_load (self->take->sound_path, cancellable, NULL);
  if (sound != NULL)
    self->sound = lw_sound_new_at (sound, self->take->sound_offset);
  g_task_return_boolean (task, TRUE);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  Dialog *self = get_dialog (source);
  const Reading *reading = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (!lw_task_finish (&self->slot, result))
    return;
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      gtk_label_set_text (self->status, error->message);
      return;
    }

  self->take = lw_document_ref (reading->take);
  self->notes = g_ptr_array_ref (reading->notes);
  gtk_label_set_text (self->status, "");
  lw_take_strip_set_take (self->strip, reading->take, reading->sound);

  gtk_widget_set_sensitive (GTK_WIDGET (self->sound), self->take->sound_path != NULL);
  if (self->take->sound_path == NULL)
    gtk_check_button_set_active (self->sound, FALSE);

  /* A pick-up is shorter than the take that it mends. */
  if (lw_settings_get_number (self->settings, "from") >= self->take->duration)
    {
      set_number (self, FROM, 0);
      lw_option_control_set_value (self->numbers[TO], NULL);
    }
  update (self);
}

static void
read_take (Dialog *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GError) error = NULL;
  Reading *reading;

  forget_take (self);
  lw_task_stop (&self->slot);
  lw_take_strip_set_take (self->strip, NULL, NULL);
  gtk_label_set_text (self->file, name);
  update (self);
  if (!lw_settings_set (self->settings, "take", path, &error))
    {
      gtk_label_set_text (self->status, error->message);
      return;
    }

  reading = g_new (Reading, 1);
  *reading = (Reading){ g_strdup (path), lw_document_ref (lw_clip_get_document (self->clip)),
                        .notes = lw_notes_new () };
  gtk_label_set_text (self->status, _ ("Reading…"));
  lw_task_start (&self->slot, self->dialog, read_thread, reading, reading_free, on_read);
}

static void
on_chosen (GtkWidget *owner, const char *const *paths)
{
  read_take (get_dialog (owner), paths[0]);
}

static void
on_choose (Dialog *self)
{
  lw_choose_inputs (GTK_WIDGET (self->dialog), _ ("Splice from Another Take"),
                    lw_clip_get_document (self->clip)->path, on_chosen);
}

static void
on_accepted (Dialog *self)
{
  if (self->take == NULL)
    return;

  lw_memory_store (MEMORY, self->settings, times, NULL);
  lw_clip_splice (self->clip, self->settings, self->take, self->notes);
}

static void
on_unrealize (Dialog *self)
{
  lw_task_stop (&self->slot);
}

static GtkWidget *
make_file_button (Dialog *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, NULL);

  self->file = g_object_new (GTK_TYPE_LABEL, "label", _ ("Choose a Take…"), "ellipsize",
                             PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 44, NULL);
  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("document-open-symbolic"));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->file));
  gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                  self->file, NULL, -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_choose), self);

  return button;
}

static GtkWidget *
make_strip (Dialog *self)
{
  GtkWidget *overlay = gtk_overlay_new ();

  self->strip = g_object_new (LW_TYPE_TAKE_STRIP, NULL);
  self->status =
    g_object_new (GTK_TYPE_LABEL, "label", _ ("Choose a take, and drag over the part to use"),
                  "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER,
                  "ellipsize", PANGO_ELLIPSIZE_END, "lines", 5, "can-target", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->status), "dim-label");
  gtk_overlay_set_child (GTK_OVERLAY (overlay), GTK_WIDGET (self->strip));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), GTK_WIDGET (self->status));
  g_signal_connect_swapped (self->strip, "range-dragged", G_CALLBACK (on_range_dragged), self);

  return overlay;
}

static void
add_numbers (Dialog *self, GtkGrid *grid)
{
  for (int i = 0; i < N_NUMBERS; i++)
    {
      const LwOption *option = lw_settings_find_option (self->settings, number_names[i]);
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", _ (option->label), "xalign", 0.0f,
                                       "tooltip-text", _ (option->help), NULL);

      self->numbers[i] = lw_option_control_new (option, TRUE);
      lw_option_control_load (self->numbers[i], self->settings);
      gtk_widget_set_margin_bottom (GTK_WIDGET (self->numbers[i]), 10);
      g_signal_connect_swapped (self->numbers[i], "changed", G_CALLBACK (update), self);
      g_signal_connect_swapped (self->numbers[i], "checked", G_CALLBACK (update), self);
      gtk_grid_attach (grid, label, i, 0, 1, 1);
      gtk_grid_attach (grid, GTK_WIDGET (self->numbers[i]), i, 1, 1, 1);
    }

  lw_option_control_set_placeholder (self->numbers[TO], _ ("Its end"));
  lw_option_control_set_placeholder (self->numbers[AT], _ ("Same time"));
}

static GtkCheckButton *
make_check (Dialog *self, const char *label, gboolean is_active)
{
  GtkCheckButton *check =
    g_object_new (GTK_TYPE_CHECK_BUTTON, "label", label, "active", is_active, NULL);

  g_signal_connect_swapped (check, "toggled", G_CALLBACK (update), self);
  return check;
}

static void
add_checks (Dialog *self, GtkGrid *grid)
{
  g_auto (LwChannelFilter) chosen =
    lw_channel_filter_parse (lw_settings_get (self->settings, "regions"));

  for (int region = 0; region < LW_N_REGIONS; region++)
    {
      self->regions[region] = make_check (
        self, region == LW_REGION_HEAD ? _ ("Head") : lw_region_get_label (region),
        chosen.items == NULL
          || g_strv_contains ((const char *const *) chosen.items, lw_region_get_id (region)));
      gtk_grid_attach (grid, GTK_WIDGET (self->regions[region]), region % N_COLUMNS,
                       2 + region / N_COLUMNS, 1, 1);
    }

  self->sound = make_check (self, _ (lw_settings_find_option (self->settings, "sound")->label),
                            lw_settings_get_boolean (self->settings, "sound"));
  gtk_widget_set_margin_top (GTK_WIDGET (self->sound), 10);
  gtk_grid_attach (grid, GTK_WIDGET (self->sound), 0, 4, N_COLUMNS, 1);
}

void
lw_splice_dialog_show (GtkWindow *parent, LwClip *clip, LwRange range)
{
  GtkWidget *dialog = adw_message_dialog_new (parent, _ ("Splice from Another Take"), NULL);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 14,
                              "width-request", 640, NULL);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 12,
                                "row-spacing", 4, NULL);
  Dialog *self = g_new (Dialog, 1);
  g_autofree char *last = NULL;

  *self = (Dialog){ ADW_MESSAGE_DIALOG (dialog), g_object_ref (clip),
                    lw_settings_new (lw_splice_options) };
  g_object_set_data_full (G_OBJECT (dialog), "lw-splice", self, dialog_free);
  lw_memory_recall (MEMORY, self->settings, times);

  add_numbers (self, grid);
  add_checks (self, grid);
  gtk_box_append (box, make_file_button (self));
  gtk_box_append (box, make_strip (self));
  gtk_box_append (box, GTK_WIDGET (grid));
  lw_question_lay_out (self->dialog, GTK_WIDGET (box), _ ("_Splice"));

  set_number (self, FROM, range.start);
  set_number (self, AT, range.start);
  if (range.end > range.start)
    set_number (self, TO, range.end);
  update (self);

  last = g_strdup (lw_settings_get (self->settings, "take"));
  if (last != NULL && g_file_test (last, G_FILE_TEST_IS_REGULAR))
    read_take (self, last);

  lw_dialog_detach_on_close (dialog);
  g_signal_connect_swapped (dialog, "unrealize", G_CALLBACK (on_unrealize), self);
  g_signal_connect_swapped (dialog, "response::accept", G_CALLBACK (on_accepted), self);
  gtk_window_present (GTK_WINDOW (dialog));
}
