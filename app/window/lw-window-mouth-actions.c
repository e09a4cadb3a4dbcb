/* The user's own mouth drawings. The document names their folder, and the pictures follow it. */

#include "bake/mouth/lw-shape-map.h"
#include "dialogs/lw-choosers.h"
#include "lw-actions.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

static LwMouths *
get_mouths (LwWindow *self)
{
  return lw_editor_get_mouths (lw_timeline_get_editor (self->timeline));
}

/* The drawing of the baked cue at the playhead, or %NULL. */
static GdkTexture *
find_drawing (LwWindow *self)
{
  const LwDocument *document = lw_session_get_document (self->session);
  const LwTrack *track = lw_session_get_face_track (self->session);
  const LwVoice *voice = track != NULL ? lw_track_get_voice (track) : NULL;
  double time = lw_viewport_get_playhead (lw_timeline_get_viewport (self->timeline));
  g_auto (LwShapeMap) map = { 0 };
  const char *shape;

  if (document == NULL || document->mouths_path == NULL || voice == NULL
      || !lw_shape_map_init (&map, document->recipe, NULL))
    return NULL;

  shape = time < lw_voice_get_duration (voice)
            ? lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape
            : voice->rest;
  return lw_mouths_get_drawing (get_mouths (self), shape, lw_shape_map_get (&map, voice, shape));
}

static void
update_drawing (LwWindow *self)
{
  lw_preview_set_drawing (self->preview, find_drawing (self));
}

static void
on_mouths_changed (LwWindow *self, LwMouths *mouths)
{
  const char *problem = lw_mouths_get_problem (mouths);
  g_autofree char *first_line =
    problem != NULL ? g_strndup (problem, strcspn (problem, "\n")) : NULL;

  update_drawing (self);
  lw_preview_set_caption (self->preview, LW_CAPTION_MOUTHS, problem);
  if (first_line != NULL)
    _lw_window_toast (self, first_line, FALSE);
}

static void
on_session_changed (LwWindow *self)
{
  const LwDocument *document = lw_session_get_document (self->session);
  const char *folder = document != NULL ? document->mouths_path : NULL;

  lw_action_set_enabled (self, "choose-mouths", document != NULL);
  lw_action_set_enabled (self, "clear-mouths", folder != NULL);
  if (g_strcmp0 (folder, lw_mouths_get_folder (get_mouths (self))) != 0)
    lw_mouths_load (get_mouths (self), folder);
}

static void
edit_folder (LwWindow *self, const char *folder, const char *label)
{
  g_autoptr (LwDocument) copy = lw_document_copy (lw_session_get_document (self->session));

  g_free (copy->mouths_path);
  copy->mouths_path = g_strdup (folder);
  lw_session_edit (self->session, copy, label, NULL);
}

/* The folder in use is read again, since its drawings may have changed. */
static void
use_folder (LwWindow *self, const char *path)
{
  g_autofree char *folder = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_filename_display_name (folder);
  g_autofree char *cause = NULL;

  if (lw_session_get_document (self->session) == NULL)
    cause = g_strdup (_ ("Open a sound or its cues first, then add the drawings."));
  else if (!lw_mouths_folder_has_drawings (folder))
    cause = g_strdup_printf (
      _ (
        "%s is not a folder of pictures named by shape, such as AI.png and rest.png, or mouth_a.png and mouth_b.png."),
      name);
  else if (g_strcmp0 (folder, lw_mouths_get_folder (get_mouths (self))) == 0)
    lw_mouths_load (get_mouths (self), folder);
  else
    edit_folder (self, folder, _ ("Use My Own Mouths"));

  if (cause != NULL)
    lw_show_error (GTK_WIDGET (self), _ ("Could Not Use the Mouths"), cause);
}

static void
use_waiting_folder (gpointer data)
{
  g_autoptr (LwWindow) self = data;
  g_autofree char *folder = NULL;

  if (self->mouths == NULL || lw_session_is_busy (self->session))
    return;

  folder = g_steal_pointer (&self->mouths);
  if (lw_session_get_document (self->session) == NULL)
    _lw_window_toast (self, _ ("Open a track first, then drop your mouths on it"), FALSE);
  else if (!g_utf8_validate (folder, -1, NULL))
    _lw_window_toast (self, _ ("The name of that folder of mouths is not valid UTF-8"), FALSE);
  else
    use_folder (self, folder);
}

/* The session is in the middle of taking in its files when it says so. */
static void
on_busy_changed (LwWindow *self)
{
  if (self->mouths != NULL)
    g_idle_add_once (use_waiting_folder, g_object_ref (self));
}

void
_lw_window_use_mouths (LwWindow *self, const char *folder)
{
  g_free (self->mouths);
  self->mouths = g_strdup (folder);
  on_busy_changed (self);
}

static void
on_folder_chosen (GtkWidget *owner, const char *const *paths)
{
  use_folder (LW_WINDOW (owner), paths[0]);
}

static void
activate_choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *folder = lw_mouths_get_folder (get_mouths (data));

  lw_choose_folder (data, _ ("Choose a Folder of Mouths"),
                    folder != NULL ? folder : _lw_window_get_nearby_file (data), on_folder_chosen);
}

static void
activate_set (GSimpleAction *action, GVariant *folder, gpointer data)
{
  use_folder (data, g_variant_get_string (folder, NULL));
}

static void
activate_clear (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  edit_folder (data, NULL, _ ("Use the Built-in Mouths"));
}

void
_lw_window_init_mouth_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "choose-mouths", activate_choose },
    { "set-mouths", activate_set, "s" },
    { "clear-mouths", activate_clear },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (on_session_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "notify::busy", G_CALLBACK (on_busy_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "baked", G_CALLBACK (update_drawing), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_timeline_get_viewport (self->timeline), "marks-moved",
                           G_CALLBACK (update_drawing), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_mouths (self), "changed", G_CALLBACK (on_mouths_changed), self,
                           G_CONNECT_SWAPPED);
  on_session_changed (self);
}
