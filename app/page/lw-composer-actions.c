/* Actions on the current expression. */

#include <math.h>

#include "dialogs/lw-choosers.h"
#include "expressions/lw-save-expression.h"
#include "face/lw-expression-stack.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"

static LwDocument *
copy_document (LwClipPage *page)
{
  return lw_document_copy (lw_clip_page_get_document (page));
}

static void
activate_set_unit (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_autoptr (LwDocument) edited = copy_document (page);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  const char *unit;
  double weight;

  g_variant_get (parameter, "(&sd)", &unit, &weight);
  if (isfinite (weight))
    lw_expression_set (edited, unit, weight, notes);
  else
    lw_notes_add (notes, _ ("a weight must be a number"));

  if (notes->len == 0)
    lw_clip_edit (lw_clip_page_get_clip (page), edited, _ ("Compose Expression"), unit);
  else
    lw_show_error (GTK_WIDGET (page), _ ("Could Not Set the Face Unit"),
                   lw_notes_get (notes, 0)->text);
}

static void
activate_clear (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_autoptr (LwDocument) edited = copy_document (page);

  lw_expression_clear (edited);
  lw_clip_edit (lw_clip_page_get_clip (page), edited, _ ("Clear Expression"), NULL);
}

static void
activate_take_pose (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const LwTrack *track = lw_clip_get_face_track (lw_clip_page_get_clip (page));
  LwPose pose = lw_track_get_pose (track, lw_clip_page_get_playhead (page));
  g_autoptr (LwDocument) edited = copy_document (page);

  edited->expression = lw_unit_weights_from_pose (&pose);
  if (lw_unit_weights_are_zero (&edited->expression))
    lw_clip_page_hint (page, _ ("The face is at rest at the playhead"));
  else
    lw_clip_edit (lw_clip_page_get_clip (page), edited, _ ("Take Pose"), NULL);

  lw_clip_page_show_settings (page, "composer");
}

static void
activate_save (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_save_expression_dialog_show (lw_clip_page_get_window (page), lw_clip_page_get_clip (page));
}

static void
activate_save_as (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwClip *clip = lw_clip_page_get_clip (page);
  g_autoptr (LwExpressionFile) file =
    lw_expression_file_new (&lw_clip_get_document (clip)->expression);
  const char *name;
  gboolean replaces;

  g_variant_get (parameter, "(&sb)", &name, &replaces);
  lw_expression_file_set (file, "name", name);
  lw_save_expression (clip, file, replaces);
}

static gboolean
has_expression (LwClipPage *page, const LwPageAction *action)
{
  return !lw_unit_weights_are_zero (&lw_clip_page_get_document (page)->expression);
}

const LwPageAction lw_composer_actions[] = {
  { "set-face-unit", activate_set_unit, "(sd)" },
  { "clear-face-units", activate_clear, NULL, has_expression },
  { "take-pose", activate_take_pose },
  { "save-expression", activate_save, NULL, has_expression },
  { "save-expression-as", activate_save_as, "(sb)" },
  { 0 },
};
