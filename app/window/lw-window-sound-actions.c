/* Relinking the sound, and moving it against the track. */

#include "audio/lw-decode.h"
#include "dialogs/lw-choosers.h"
#include "dialogs/lw-question.h"
#include "io/lw-number.h"
#include "lw-actions.h"
#include "model/lw-i18n.h"
#include "session/lw-session-sound.h"
#include "timeline/lanes/lw-wave-lane.h"
#include "window/lw-window-private.h"
#include "window/lw-window-sandbox.h"

static void
on_sound_chosen (GtkWidget *window, const char *const *paths)
{
  lw_session_relink_sound (LW_WINDOW (window)->session, paths[0]);
}

static void
activate_relink_sound (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_file_of_kind (data, _ ("Relink the Sound"), _lw_window_get_nearby_file (data),
                          _ ("Sounds"), lw_sound_suffixes, on_sound_chosen);
}

/* The range is shown to the millisecond. */
static LwRange
get_allowed_offsets (LwWindow *self)
{
  LwRange range = lw_session_get_offset_range (self->session);

  return (LwRange){ range.start - 0.0005, range.end + 0.0005 };
}

static char *
describe_offsets (LwWindow *self)
{
  LwRange range = lw_session_get_offset_range (self->session);

  return g_strdup_printf (
    _ ("The sound can begin from %.3f to %.3f s into the clip. Below 0, its start is skipped."),
    range.start, range.end);
}

static void
activate_set_sound_offset (GSimpleAction *action, GVariant *offset, gpointer data)
{
  LwWindow *self = data;
  LwRange allowed = get_allowed_offsets (self);
  double seconds = g_variant_get_double (offset);
  g_autofree char *cause = describe_offsets (self);

  if (seconds >= allowed.start && seconds <= allowed.end)
    lw_session_offset_sound (self->session, seconds, NULL);
  else
    lw_show_error (data, _ ("Could Not Offset the Sound"), cause);
}

static gboolean
read_offset (LwWindow *self, GtkEditable *entry, double *offset)
{
  return lw_session_get_document (self->session) != NULL
         && lw_question_read_number (entry, get_allowed_offsets (self), offset);
}

static void
on_offset_typed (GtkEditable *entry, LwWindow *self)
{
  double offset;

  read_offset (self, entry, &offset);
}

static void
on_offset_accepted (AdwMessageDialog *dialog, const char *response, LwWindow *self)
{
  double offset;

  if (read_offset (self, GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)), &offset))
    lw_session_offset_sound (self->session, offset, NULL);
}

static void
activate_offset_sound (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  g_autofree char *body = describe_offsets (self);
  g_autoptr (GString) text = g_string_new (NULL);
  AdwMessageDialog *dialog =
    ADW_MESSAGE_DIALOG (adw_message_dialog_new (data, _ ("Offset the Sound"), body));
  GtkWidget *entry = gtk_entry_new ();

  lw_number_append (text, lw_session_get_document (self->session)->sound_offset, 4);
  gtk_editable_set_text (GTK_EDITABLE (entry), text->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Offset in seconds"), -1);

  lw_question_lay_out (dialog, entry, _ ("_Offset"));

  g_signal_connect_object (entry, "changed", G_CALLBACK (on_offset_typed), self, 0);
  g_signal_connect_object (dialog, "response::accept", G_CALLBACK (on_offset_accepted), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static void
on_changed (LwWindow *self)
{
  const LwDocument *document = lw_session_get_document (self->session);
  gboolean can_offset =
    document != NULL && (document->sound_path != NULL || document->sound_offset != 0);

  lw_action_set_enabled (self, "relink-sound", document != NULL);
  lw_action_set_enabled (self, "offset-sound", can_offset && lw_wave_lane_offers_offset (document));

  /* A script may still skip the start of a sound that is open alone. */
  lw_action_set_enabled (self, "set-sound-offset", can_offset);

  if (document != NULL
      && !lw_history_is_open (lw_session_get_history (self->session), LW_GESTURE_DRAG))
    lw_session_place_sound (self->session);
}

void
_lw_window_init_sound_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "relink-sound", activate_relink_sound },
    { "offset-sound", activate_offset_sound },
    { "set-sound-offset", activate_set_sound_offset, "d" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  on_changed (self);

  _lw_window_init_sandbox (self);
}
