/* Relinking the sound, and moving it against the track. */

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-question.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"
#include "timeline/lanes/lw-wave-lane.h"
#include "workspace/lw-clip-edits.h"

static void
on_sound_chosen (GtkWidget *owner, const char *const *paths)
{
  LwClipPage *page = LW_CLIP_PAGE (owner);

  lw_workspace_relink_sound (lw_clip_page_get_workspace (page), lw_clip_page_get_clip (page),
                             paths[0]);
}

static void
activate_relink_sound (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_choose_sound (GTK_WIDGET (page), _ ("Relink the Sound"), lw_clip_page_get_nearby_file (page),
                   on_sound_chosen);
}

/* The range is shown to the millisecond. */
static LwRange
get_allowed_offsets (LwClipPage *page)
{
  LwRange range = lw_clip_get_offset_range (lw_clip_page_get_clip (page));

  return (LwRange){ range.start - 0.0005, range.end + 0.0005 };
}

static char *
describe_offsets (LwClipPage *page)
{
  LwRange range = lw_clip_get_offset_range (lw_clip_page_get_clip (page));

  return g_strdup_printf (
    _ ("The sound can begin from %.3f to %.3f s into the clip. Below 0, its start is skipped."),
    range.start, range.end);
}

static void
activate_set_sound_offset (LwClipPage *page, const LwPageAction *action, GVariant *offset)
{
  LwRange allowed = get_allowed_offsets (page);
  double seconds = g_variant_get_double (offset);
  g_autofree char *cause = describe_offsets (page);

  if (seconds >= allowed.start && seconds <= allowed.end)
    lw_clip_offset_sound (lw_clip_page_get_clip (page), seconds, NULL);
  else
    lw_show_error (GTK_WIDGET (page), _ ("Could Not Offset the Sound"), cause);
}

/* What the dialog's number counts in a second: frames while the ruler does, or else 1. */
static double
get_offset_scale (LwClipPage *page)
{
  LwRate rate = lw_viewport_get_field_rate (lw_clip_page_get_viewport (page));

  return lw_rate_is_set (rate) ? lw_rate_get_fps (rate) : 1;
}

static gboolean
read_offset (LwClipPage *page, GtkEditable *entry, double *offset)
{
  LwRange allowed = get_allowed_offsets (page);
  double scale = get_offset_scale (page);

  if (!lw_question_read_number (entry, (LwRange){ allowed.start * scale, allowed.end * scale },
                                offset))
    return FALSE;

  *offset /= scale;
  return TRUE;
}

static char *
describe_typed_offsets (LwClipPage *page)
{
  LwRange range = get_allowed_offsets (page);
  double scale = get_offset_scale (page);

  if (scale == 1)
    return describe_offsets (page);

  return g_strdup_printf (
    _ ("The sound can begin from %d to %d frames into the clip. Below 0, its start is skipped."),
    (int) (range.start * scale), (int) (range.end * scale));
}

static void
on_offset_typed (GtkEditable *entry, LwClipPage *page)
{
  double offset;

  read_offset (page, entry, &offset);
}

static void
on_offset_accepted (AdwMessageDialog *dialog, const char *response, LwClipPage *page)
{
  double offset;

  if (read_offset (page, GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)), &offset))
    lw_clip_offset_sound (lw_clip_page_get_clip (page), offset, NULL);
}

static void
activate_offset_sound (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_autofree char *body = describe_typed_offsets (page);
  g_autoptr (GString) text = g_string_new (NULL);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
    adw_message_dialog_new (lw_clip_page_get_window (page), _ ("Offset the Sound"), body));
  GtkWidget *entry = gtk_entry_new ();

  lw_number_append (text, lw_clip_page_get_document (page)->sound_offset * get_offset_scale (page),
                    4);
  gtk_editable_set_text (GTK_EDITABLE (entry), text->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Offset"), -1);

  lw_question_lay_out (dialog, entry, _ ("_Offset"));

  g_signal_connect_object (entry, "changed", G_CALLBACK (on_offset_typed), page, 0);
  g_signal_connect_object (dialog, "response::accept", G_CALLBACK (on_offset_accepted), page, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static gboolean
can_offset (LwClipPage *page, const LwPageAction *action)
{
  const LwDocument *document = lw_clip_page_get_document (page);

  return document->sound_path != NULL || document->sound_offset != 0;
}

/* Only a script may skip the start of a sound that is open alone. */
static gboolean
offers_offset (LwClipPage *page, const LwPageAction *action)
{
  return can_offset (page, action) && lw_wave_lane_offers_offset (lw_clip_page_get_document (page));
}

const LwPageAction lw_sound_actions[] = {
  { "relink-sound", activate_relink_sound },
  { "offset-sound", activate_offset_sound, NULL, offers_offset },
  { "set-sound-offset", activate_set_sound_offset, "d", can_offset },
  { 0 },
};
