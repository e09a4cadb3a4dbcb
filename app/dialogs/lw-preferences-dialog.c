#include "dialogs/lw-preferences-dialog.h"

#include "dialogs/lw-detach.h"
#include "lw-preferences.h"
#include "lw-task.h"
#include "model/lw-i18n.h"
#include "playback/lw-stream.h"

#define LATENCY_STEP 10

struct _LwPreferencesDialog
{
  AdwPreferencesWindow parent_instance;

  AdwComboRow *device_row;
  GtkSpinButton *latency_button;
  AdwComboRow *time_row;
  GtkSwitch *count_switch;
  AdwComboRow *scheme_row;

  GStrv devices; /* %NULL until they have been listed */
};

G_DEFINE_FINAL_TYPE (LwPreferencesDialog, lw_preferences_dialog, ADW_TYPE_PREFERENCES_WINDOW)

static const char *
describe_device (LwPreferencesDialog *self, const char *name)
{
  if (self->devices == NULL)
    return _ ("Looking for devices…");
  if (self->devices[0] == NULL)
    return _ ("There is no audio device");
  if (*name != '\0' && !g_strv_contains ((const char *const *) self->devices, name))
    return _ ("Not available, so the default plays");

  return "";
}

static void
on_device_selected (LwPreferencesDialog *self)
{
  GtkStringList *names = GTK_STRING_LIST (adw_combo_row_get_model (self->device_row));
  guint row = adw_combo_row_get_selected (self->device_row);
  const char *name = row > 0 ? gtk_string_list_get_string (names, row) : "";

  g_settings_set_string (lw_preferences_get (), "audio-device", name);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->device_row), describe_device (self, name));
}

/* The chosen device keeps a row while it is unplugged, so that looking here does not forget it. */
static void
show_devices (LwPreferencesDialog *self)
{
  g_autofree char *chosen = g_settings_get_string (lw_preferences_get (), "audio-device");
  g_autoptr (GtkStringList) names =
    gtk_string_list_new ((const char *[]){ _ ("System Default"), NULL });
  guint n_rows = 1;
  guint row = 0;

  for (char **name = self->devices; name != NULL && *name != NULL; name++, n_rows++)
    {
      gtk_string_list_append (names, *name);
      if (g_str_equal (*name, chosen))
        row = n_rows;
    }

  if (row == 0 && *chosen != '\0')
    {
      gtk_string_list_append (names, chosen);
      row = n_rows;
    }

  g_signal_handlers_block_by_func (self->device_row, on_device_selected, self);
  adw_combo_row_set_model (self->device_row, G_LIST_MODEL (names));
  adw_combo_row_set_selected (self->device_row, row);
  g_signal_handlers_unblock_by_func (self->device_row, on_device_selected, self);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->device_row), describe_device (self, chosen));
}

static void
list_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, lw_stream_list_devices (), (GDestroyNotify) g_strfreev);
}

static void
on_listed (GObject *source, GAsyncResult *result, gpointer data)
{
  LwPreferencesDialog *self = LW_PREFERENCES_DIALOG (source);

  if (!gtk_widget_get_realized (GTK_WIDGET (self)))
    return;

  self->devices = g_task_propagate_pointer (G_TASK (result), NULL);
  show_devices (self);
}

/* The rows of a choice are in the order of its enumeration in the schema. */
static void
on_choice_selected (AdwComboRow *row, GParamSpec *pspec, const char *key)
{
  g_settings_set_enum (lw_preferences_get (), key, (int) adw_combo_row_get_selected (row));
}

static void
show_choice (AdwComboRow *row, const char *key)
{
  adw_combo_row_set_selected (row, g_settings_get_enum (lw_preferences_get (), key));
}

static void
bind_choice (AdwComboRow *row, const char *key)
{
  g_autofree char *signal = g_strconcat ("changed::", key, NULL);

  g_signal_connect_object (lw_preferences_get (), signal, G_CALLBACK (show_choice), row,
                           G_CONNECT_SWAPPED);
  show_choice (row, key);
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_choice_selected), (gpointer) key);
}

static void
bind_number (GtkSpinButton *button, const char *name, int step)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_autoptr (GSettingsSchemaKey) key = NULL;
  g_autoptr (GVariant) range = NULL;
  g_autoptr (GVariant) bounds = NULL;
  int least, most;

  g_object_get (lw_preferences_get (), "settings-schema", &schema, NULL);
  key = g_settings_schema_get_key (schema, name);
  range = g_settings_schema_key_get_range (key);
  g_variant_get (range, "(sv)", NULL, &bounds);
  g_variant_get (bounds, "(ii)", &least, &most);

  gtk_spin_button_set_range (button, least, most);
  gtk_spin_button_set_increments (button, step, 10 * step);
  g_settings_bind (lw_preferences_get (), name, button, "value", G_SETTINGS_BIND_DEFAULT);
}

LwPreferencesDialog *
lw_preferences_dialog_new (GtkWindow *parent)
{
  return g_object_new (LW_TYPE_PREFERENCES_DIALOG, "transient-for", parent, NULL);
}

static void
lw_preferences_dialog_finalize (GObject *object)
{
  g_strfreev (LW_PREFERENCES_DIALOG (object)->devices);

  G_OBJECT_CLASS (lw_preferences_dialog_parent_class)->finalize (object);
}

static void
lw_preferences_dialog_class_init (LwPreferencesDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_preferences_dialog_finalize;

  gtk_widget_class_set_template_from_resource (
    widget_class, "/org/lipwright/Lipwright/ui/lw-preferences-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwPreferencesDialog, device_row);
  gtk_widget_class_bind_template_child (widget_class, LwPreferencesDialog, latency_button);
  gtk_widget_class_bind_template_child (widget_class, LwPreferencesDialog, time_row);
  gtk_widget_class_bind_template_child (widget_class, LwPreferencesDialog, count_switch);
  gtk_widget_class_bind_template_child (widget_class, LwPreferencesDialog, scheme_row);
}

static void
lw_preferences_dialog_init (LwPreferencesDialog *self)
{
  g_autoptr (GTask) listing = lw_task_new (self, NULL, on_listed);

  gtk_widget_init_template (GTK_WIDGET (self));
  lw_dialog_detach_on_close (self);
  bind_number (self->latency_button, "latency", LATENCY_STEP);
  bind_choice (self->time_row, "time-display");
  g_settings_bind (lw_preferences_get (), "count-from-one", self->count_switch, "active",
                   G_SETTINGS_BIND_DEFAULT);
  bind_choice (self->scheme_row, "color-scheme");

  g_signal_connect_object (self->device_row, "notify::selected", G_CALLBACK (on_device_selected),
                           self, G_CONNECT_SWAPPED);
  show_devices (self);
  g_task_run_in_thread (listing, list_thread);
}
