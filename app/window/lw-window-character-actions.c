/* The user's own 3D character. The recipe names its file, and the preview follows. */

#include "character/lw-cast.h"
#include "character/lw-character-view.h"
#include "dialogs/lw-choosers.h"
#include "face/lw-character-file.h"
#include "lw-actions.h"
#include "model/lw-i18n.h"
#include "window/lw-window-makehuman.h"
#include "window/lw-window-private.h"

static void
update_pose (LwWindow *self)
{
  const LwCharacterMatch *match = lw_cast_get_match (lw_cast_get (self->session));
  GtkWidget *view = lw_preview_get_stand_in (self->preview);
  double time = lw_viewport_get_playhead (lw_timeline_get_viewport (self->timeline));
  const LwTrack *face = lw_session_get_face_track (self->session);
  LwPose pose;

  if (view == NULL || match == NULL || face == NULL)
    return;

  pose = lw_track_get_pose (face, time);
  lw_character_view_set_pose (LW_CHARACTER_VIEW (view), match, time, &pose);
}

static void
on_view_failed (GtkWidget *view, const char *cause, LwWindow *self)
{
  g_autofree char *text = g_strdup_printf (
    _ ("The character cannot be shown without OpenGL, but can be exported (%s)"), cause);

  gtk_widget_hide (view);
  lw_preview_set_caption (self->preview, LW_CAPTION_CHARACTER, text);
}

static void
on_cast_changed (LwWindow *self, LwCast *cast)
{
  LwCharacterAsset *asset = lw_cast_get_figure (cast);
  GtkWidget *view = lw_preview_get_stand_in (self->preview);

  if (view != NULL && lw_character_view_get_asset (LW_CHARACTER_VIEW (view)) == asset)
    return;

  view = asset != NULL ? GTK_WIDGET (lw_character_view_new (asset)) : NULL;
  if (view != NULL)
    g_signal_connect_object (view, "failed", G_CALLBACK (on_view_failed), self, 0);
  lw_preview_set_caption (self->preview, LW_CAPTION_CHARACTER, lw_cast_get_problem (cast));
  lw_preview_set_stand_in (self->preview, view);
}

void
_lw_window_use_character (LwWindow *self, const char *path)
{
  lw_cast_choose (lw_cast_get (self->session), path);
  lw_inspector_show_page (self->inspector, "character");
}

static void
on_file_chosen (GtkWidget *window, const char *const *paths)
{
  _lw_window_use_character (LW_WINDOW (window), paths[0]);
}

static void
activate_choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_file_of_kind (data, _ ("Choose a Character"), _lw_window_get_nearby_file (data),
                          _ ("glTF and VRM Models"), lw_character_suffixes, on_file_chosen);
}

static void
activate_set (GSimpleAction *action, GVariant *path, gpointer data)
{
  _lw_window_use_character (data, g_variant_get_string (path, NULL));
}

static void
activate_clear (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwSession *session = LW_WINDOW (data)->session;
  g_autoptr (LwDocument) document = lw_document_copy (lw_session_get_document (session));

  lw_settings_set (document->recipe, "character", NULL, NULL);
  lw_settings_set (document->recipe, "character-map", NULL, NULL);
  lw_session_edit (session, document, _ ("Remove the Character"), NULL);
}

static void
activate_match_shape (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwSession *session = LW_WINDOW (data)->session;
  g_autoptr (GHashTable) pairs =
    lw_settings_dup_pairs (lw_session_get_document (session)->recipe, "character-map");
  g_autofree char *text = NULL;
  const char *curve;
  const char *shape;

  g_variant_get (parameter, "(&s&s)", &curve, &shape);

  /* The setting is parted by these signs, and a shape is found without them. */
  if (*shape != '\0')
    g_hash_table_insert (pairs, g_strdup (curve), g_strdelimit (g_strdup (shape), ",=", ' '));
  else
    g_hash_table_remove (pairs, curve);

  text = lw_option_join_pairs (pairs);
  lw_session_set_recipe (session, "character-map", text);
}

static void
update_actions (LwWindow *self)
{
  const LwDocument *document = lw_session_get_document (self->session);
  gboolean has_character = document != NULL && lw_settings_is_set (document->recipe, "character");

  lw_action_set_enabled (self, "clear-character", has_character);
  lw_action_set_enabled (self, "match-shape", has_character);
}

void
_lw_window_init_character_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "choose-character", activate_choose },
    { "set-character", activate_set, "s" },
    { "clear-character", activate_clear },
    { "match-shape", activate_match_shape, "(ss)" },
  };
  LwCast *cast = lw_cast_get (self->session);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  lw_window_add_makehuman_action (self);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (cast, "changed", G_CALLBACK (on_cast_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cast, "matched", G_CALLBACK (update_pose), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_timeline_get_viewport (self->timeline), "marks-moved",
                           G_CALLBACK (update_pose), self, G_CONNECT_SWAPPED);
  update_actions (self);
}
