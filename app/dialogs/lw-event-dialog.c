#include "dialogs/lw-event-dialog.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-number-field.h"
#include "dialogs/lw-question.h"
#include "edit/lw-event-edit.h"
#include "io/lw-span.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "workspace/lw-clip-edits.h"

struct _LwEventDialog
{
  AdwMessageDialog parent_instance;

  GtkGrid *grid;
  GtkWidget *entries[LW_N_EVENT_FIELDS];
  GtkLabel *problem;

  LwClip *clip;
  LwEvent *event; /* as it was */
  gboolean is_new;
  LwRate rate; /* at which its times are shown as frames; may be unset */
  int first_frame;
};

G_DEFINE_FINAL_TYPE (LwEventDialog, lw_event_dialog, ADW_TYPE_MESSAGE_DIALOG)

static const struct
{
  const char *name;
  const char *label;
  const char *placeholder;
  LwStage time; /* 0 unless it is one */
} fields[LW_N_EVENT_FIELDS] = {
  [LW_EVENT_FIELD_NAME] = { "name", N_ ("_Name") },
  [LW_EVENT_FIELD_TYPE] = { "type", N_ ("_Type") },
  [LW_EVENT_FIELD_TIME] = { "time", N_ ("T_ime"), NULL, LW_FIELD_PLACE },
  [LW_EVENT_FIELD_DURATION] = { "duration", N_ ("_Duration"), N_ ("An instant"), LW_FIELD_LENGTH },
  [LW_EVENT_FIELD_PAYLOAD] = { "payload", N_ ("Pa_yload"), N_ ("A JSON object, or nothing") },
};

static LwOption
describe_time (LwEventField field)
{
  return (LwOption){ fields[field].name,
                     field == LW_EVENT_FIELD_TIME ? N_ ("Time") : N_ ("Duration"),
                     .kind = LW_OPTION_NUMBER, .max = LW_MAX_SECONDS, .stage = fields[field].time };
}

/* What @field says of the event as it was. */
static char *
dup_first_text (LwEventDialog *self, LwEventField field)
{
  g_autofree char *text = lw_event_dup_field (self->event, field);
  LwOption option = describe_time (field);

  return fields[field].time != 0 && *text != '\0' ? lw_number_field_dup_text (
           &(LwNumberField){ &option, self->rate, self->first_frame }, text)
                                                  : g_steal_pointer (&text);
}

/* A time is shown rounded, so one that was not touched is not read back. */
static gboolean
read_field (LwEventDialog *self, LwEvent *event, LwEventField field, GError **error)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entries[field]));
  g_autofree char *first = dup_first_text (self, field);
  g_autofree char *value = NULL;
  LwOption option = describe_time (field);

  if (fields[field].time != 0 && g_str_equal (text, first))
    return TRUE;

  value = fields[field].time != 0 && lw_span_trim (lw_span (text)).length > 0
            ? lw_number_field_parse (&(LwNumberField){ &option, self->rate, self->first_frame },
                                     text, error)
            : g_strdup (text);
  return value != NULL
         && lw_event_set_field (event, field, value, lw_clip_get_duration (self->clip), error);
}

/* Returns %NULL if a field is wrong, and marks the first that is. */
static LwEvent *
read_fields (LwEventDialog *self, GError **error)
{
  g_autoptr (LwEvent) event = lw_event_copy (self->event);

  for (LwEventField field = 0; field < LW_N_EVENT_FIELDS; field++)
    gtk_widget_remove_css_class (self->entries[field], "error");

  for (LwEventField field = 0; field < LW_N_EVENT_FIELDS; field++)
    if (!read_field (self, event, field, error))
      {
        gtk_widget_add_css_class (self->entries[field], "error");
        return NULL;
      }

  return g_steal_pointer (&event);
}

/* A file may leave an event unnamed, but one that is placed here needs a name. */
static gboolean
is_complete (LwEventDialog *self, const LwEvent *event)
{
  return event != NULL && (*event->name != '\0' || !self->is_new);
}

static void
on_typed (LwEventDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LwEvent) event = read_fields (self, &error);
  g_autofree char *problem = lw_dup_sentence (error != NULL ? error->message : "");

  gtk_label_set_text (self->problem, problem);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "accept",
                                           is_complete (self, event));
}

static void
on_accepted (LwEventDialog *self)
{
  g_autoptr (LwEvent) event = read_fields (self, NULL);
  g_autoptr (GPtrArray) removed = g_ptr_array_new ();
  g_autoptr (GPtrArray) added = g_ptr_array_new ();

  if (!is_complete (self, event) || lw_event_equal (event, self->event))
    return;

  if (!self->is_new)
    g_ptr_array_add (removed, self->event);
  g_ptr_array_add (added, event);
  lw_clip_replace_events (self->clip, removed, added,
                          self->is_new ? _ ("Place Event") : _ ("Change Event"), NULL);
}

static void
present (GtkWidget *owner,
         LwClip *clip,
         const LwEvent *event,
         gboolean is_new,
         LwRate rate,
         int first_frame)
{
  LwEventDialog *self =
    g_object_new (LW_TYPE_EVENT_DIALOG, "transient-for", gtk_widget_get_root (owner), "heading",
                  is_new ? _ ("Place an Event") : _ ("Change the Event"), NULL);

  self->clip = g_object_ref (clip);
  self->event = lw_event_ref (event);
  self->is_new = is_new;
  self->rate = rate;
  self->first_frame = first_frame;

  lw_question_lay_out (ADW_MESSAGE_DIALOG (self), GTK_WIDGET (self->grid),
                       is_new ? _ ("_Place") : _ ("C_hange"));

  for (LwEventField field = 0; field < LW_N_EVENT_FIELDS; field++)
    {
      g_autofree char *text = dup_first_text (self, field);

      gtk_editable_set_text (GTK_EDITABLE (self->entries[field]), text);
      g_signal_connect_object (self->entries[field], "changed", G_CALLBACK (on_typed), self,
                               G_CONNECT_SWAPPED);
    }

  on_typed (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (self->entries[LW_EVENT_FIELD_NAME]);
}

void
lw_event_dialog_place (GtkWidget *owner, LwClip *clip, double time, LwRate rate, int first_frame)
{
  g_autoptr (LwEvent) event =
    lw_event_new (CLAMP (time, 0, lw_clip_get_duration (clip)), "custom", "");

  present (owner, clip, event, TRUE, rate, first_frame);
}

void
lw_event_dialog_change (
  GtkWidget *owner, LwClip *clip, const LwEvent *event, LwRate rate, int first_frame)
{
  present (owner, clip, event, FALSE, rate, first_frame);
}

static void
lw_event_dialog_finalize (GObject *object)
{
  LwEventDialog *self = LW_EVENT_DIALOG (object);

  g_object_unref (self->clip);
  lw_event_unref (self->event);

  G_OBJECT_CLASS (lw_event_dialog_parent_class)->finalize (object);
}

static void
lw_event_dialog_class_init (LwEventDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_event_dialog_finalize;
}

static GtkWidget *
add_row (GtkGrid *grid, LwEventField field)
{
  const char *placeholder = fields[field].placeholder;
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "name", fields[field].name, "placeholder-text",
                                   placeholder != NULL ? _ (placeholder) : NULL, "width-chars", 26,
                                   "hexpand", TRUE, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", _ (fields[field].label),
                                   "use-underline", TRUE, "xalign", 1.0, NULL);

  gtk_label_set_mnemonic_widget (GTK_LABEL (label), entry);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_label_get_text (GTK_LABEL (label)), -1);
  gtk_grid_attach (grid, label, 0, (int) field, 1, 1);
  gtk_grid_attach (grid, entry, 1, (int) field, 1, 1);

  return entry;
}

static void
lw_event_dialog_init (LwEventDialog *self)
{
  self->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);

  for (LwEventField field = 0; field < LW_N_EVENT_FIELDS; field++)
    self->entries[field] = add_row (self->grid, field);

  self->problem = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                "max-width-chars", 36, "xalign", 0.0, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->problem), "error");
  gtk_grid_attach (self->grid, GTK_WIDGET (self->problem), 0, LW_N_EVENT_FIELDS, 2, 1);

  g_signal_connect (self, "response::accept", G_CALLBACK (on_accepted), NULL);
}
