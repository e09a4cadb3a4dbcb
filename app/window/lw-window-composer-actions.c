/* Actions on the current expression. */

#include <math.h>

#include "dialogs/lw-choosers.h"
#include "expressions/lw-save-expression.h"
#include "face/lw-expression-stack.h"
#include "face/lw-units.h"
#include "lw-actions.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

static LwDocument *
copy_document (LwWindow *self)
{
  return lw_document_copy (lw_session_get_document (self->session));
}

static void
activate_set_unit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (LwDocument) edited = copy_document (data);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  const char *unit;
  double weight;

  g_variant_get (parameter, "(&sd)", &unit, &weight);
  if (isfinite (weight))
    lw_expression_set (edited, unit, weight, notes);
  else
    lw_notes_add (notes, _ ("a weight must be a number"));

  if (notes->len == 0)
    lw_session_edit (LW_WINDOW (data)->session, edited, _ ("Compose Expression"), unit);
  else
    lw_show_error (data, _ ("Could Not Set the Face Unit"), lw_notes_get (notes, 0)->text);
}

static void
activate_clear (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (LwDocument) edited = copy_document (data);

  lw_expression_clear (edited);
  lw_session_edit (LW_WINDOW (data)->session, edited, _ ("Clear Expression"), NULL);
}

static void
activate_take_pose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  const LwTrack *track = lw_session_get_face_track (self->session);
  double playhead = lw_viewport_get_playhead (lw_timeline_get_viewport (self->timeline));
  LwPose pose = track != NULL ? lw_track_get_pose (track, playhead) : (LwPose){ 0 };
  g_autoptr (LwDocument) edited = copy_document (self);

  edited->expression = lw_unit_weights_from_pose (&pose);
  if (lw_unit_weights_are_zero (&edited->expression))
    _lw_window_toast (self, _ ("The face is at rest at the playhead"), FALSE);
  else
    lw_session_edit (self->session, edited, _ ("Take Pose"), NULL);

  lw_inspector_show_page (self->inspector, "composer");
}

static void
activate_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_save_expression_dialog_show (data, LW_WINDOW (data)->session);
}

static void
activate_save_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwSession *session = LW_WINDOW (data)->session;
  g_autoptr (LwExpressionFile) file =
    lw_expression_file_new (&lw_session_get_document (session)->expression);
  const char *name;
  gboolean replaces;

  g_variant_get (parameter, "(&sb)", &name, &replaces);
  lw_expression_file_set (file, "name", name);
  lw_save_expression (session, file, replaces);
}

static void
update_actions (LwWindow *self)
{
  const LwDocument *document = lw_session_get_document (self->session);
  gboolean has_expression = document != NULL && !lw_unit_weights_are_zero (&document->expression);

  lw_action_set_enabled (self, "set-face-unit", document != NULL);
  lw_action_set_enabled (self, "take-pose", document != NULL);
  lw_action_set_enabled (self, "save-expression-as", document != NULL);
  lw_action_set_enabled (self, "save-expression", has_expression);
  lw_action_set_enabled (self, "clear-face-units", has_expression);
}

void
_lw_window_init_composer_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "set-face-unit", activate_set_unit, "(sd)" },
    { "clear-face-units", activate_clear },
    { "take-pose", activate_take_pose },
    { "save-expression", activate_save },
    { "save-expression-as", activate_save_as, "(sb)" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
