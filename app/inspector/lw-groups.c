#include "inspector/lw-groups.h"

#include "expressions/lw-composer.h"
#include "expressions/lw-library-view.h"
#include "inspector/lw-cast-group.h"
#include "inspector/lw-group-contents.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"

#define OPTIONS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define FOLDED .is_folded = TRUE

static gboolean
has_curves (LwClip *clip)
{
  return lw_clip_get_document (clip)->channels->len > 0;
}

static gboolean
has_character (LwClip *clip)
{
  return lw_clip_get_character (clip) != NULL;
}

static GtkWidget *
create_mapping_button (LwWorkspace *workspace, LwClip *clip)
{
  return g_object_new (GTK_TYPE_BUTTON, "label", _ ("Edit the Rig Mapping…"), "action-name",
                       "win.edit-mapping", "tooltip-text",
                       _ ("Change how far each viseme moves each shape"), NULL);
}

static GtkWidget *
create_layer_buttons (LwWorkspace *workspace, LwClip *clip)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  gtk_box_append (box, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Seal the Lips"), "action-name",
                                     "win.seal-lips", "hexpand", TRUE, "tooltip-text",
                                     _ ("Bring the lips together at the playhead"), NULL));
  gtk_box_append (
    box, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Clear"), "action-name",
                       "win.clear-corrections", "hexpand", TRUE, "tooltip-text",
                       _ ("Remove the corrections in the loop range, or else all of them"), NULL));

  return GTK_WIDGET (box);
}

static GtkWidget *
create_library (LwWorkspace *workspace, LwClip *clip)
{
  return lw_library_view_new (clip);
}

static GtkWidget *
create_composer (LwWorkspace *workspace, LwClip *clip)
{
  return lw_composer_new (clip);
}

const LwGroup lw_groups[] = {
  { LW_TAB_SPEECH, "mouth", N_ ("Own Shapes"), .create = lw_shape_list_new,
    .applies = lw_shape_list_applies },
  { LW_TAB_SPEECH, "mouth", N_ ("Motion"),
    OPTIONS ("style", "intensity", "coarticulate", "cue-amount") },
  { LW_TAB_SPEECH, "timing", N_ ("Timing"),
    OPTIONS ("out-fps", "step", "min-hold", "fill-rests", "lag", "smooth") },
  { LW_TAB_SPEECH, "articulation", N_ ("Articulation"),
    OPTIONS ("jaw-gain", "lips-gain", "tongue-gain", "model"), FOLDED },
  { LW_TAB_SPEECH, "curve-timing", N_ ("Timing by Curve"),
    OPTIONS ("lag-only", "smooth-only", "plain-smooth"), FOLDED },
  { LW_TAB_SPEECH, "crop", N_ ("Crop"), OPTIONS ("start", "end", "from-first-frame"), FOLDED },

  { LW_TAB_FACE, "repair", N_ ("Capture Repair"),
    OPTIONS (
      "repair", "close-blinks", "seal-lips", "remove-spikes", "auto-neutral", "auto-range") },
  { LW_TAB_FACE, "cast", N_ ("Cast"), .create = lw_cast_group_new },
  { LW_TAB_FACE, "character", N_ ("Character"), .create = lw_character_group_new },
  { LW_TAB_FACE, "character", N_ ("Shapes and Bones"), .create = lw_match_group_new,
    .applies = has_character, FOLDED },
  /* Smoothing belongs to Timing, but this is where one looks for a cure for jitter. */
  { LW_TAB_FACE, "clean-up", N_ ("Capture Clean-up"),
    OPTIONS ("smooth", "neutral-frame", "mirror", "swap-sides", "mute"), .applies = has_curves },
  { LW_TAB_FACE, "corrections", N_ ("Correction Layer"), OPTIONS ("corrections"),
    create_layer_buttons },
  { LW_TAB_FACE, "capture-gains", N_ ("Capture Gains"),
    OPTIONS ("scale-jaw",
             "scale-mouth",
             "scale-tongue",
             "scale-eyes",
             "scale-brows",
             "scale-cheeks",
             "scale-nose",
             "scale-head") },
  { LW_TAB_FACE, "rig", N_ ("Rig"), OPTIONS ("retarget"), create_mapping_button },
  { LW_TAB_FACE, "adjustments", N_ ("Shape Adjustments"),
    OPTIONS ("gain", "offset", "adjust", "rig-shapes", "channels", "clamp", "clamp-all"), FOLDED },
  { LW_TAB_FACE, "key-reduction", N_ ("Key Reduction"), OPTIONS ("epsilon", "angle-epsilon"),
    FOLDED },

  { LW_TAB_ACTING, "gestures", N_ ("Gestures"),
    OPTIONS ("gestures", "blinks", "brows", "nods", "gaze", "breath", "seed") },
  { LW_TAB_ACTING, "events", N_ ("Events"), OPTIONS ("events", "event", "events-file", "line-id"),
    FOLDED },
  { LW_TAB_ACTING, "composer", N_ ("Expression Composer"), .create = create_composer, FOLDED },
  { LW_TAB_ACTING, "library", N_ ("Expression Library"), .create = create_library },

  { LW_TAB_NOTES, "notes", N_ ("Notes"), .create = lw_note_list_new },
  { LW_TAB_NOTES, "files", N_ ("Source Files"), .create = lw_source_list_new },
  { 0 },
};

gboolean
lw_group_applies (const LwGroup *self, LwClip *clip)
{
  const LwDocument *document = lw_clip_get_document (clip);

  if (self->applies != NULL)
    return self->applies (clip);

  for (const char *const *name = self->options; name != NULL && *name != NULL; name++)
    if (lw_recipe_row_applies (document, lw_settings_find_option (document->recipe, *name)))
      return TRUE;

  return self->options == NULL;
}

gboolean
lw_group_is_changed (const LwGroup *self, LwClip *clip)
{
  for (const char *const *name = self->options; name != NULL && *name != NULL; name++)
    if (lw_settings_is_set (lw_document_get_settings_for (lw_clip_get_document (clip), *name),
                            *name))
      return TRUE;

  return FALSE;
}

const LwGroup *
lw_group_find (const char *id)
{
  for (const LwGroup *group = lw_groups; group->id != NULL; group++)
    if (g_str_equal (group->id, id))
      return group;

  return NULL;
}

static gboolean
is_readers_option (LwClip *clip, const char *option)
{
  const GPtrArray *sources = lw_clip_get_inputs (clip)->sources;

  for (guint i = 0; i < sources->len; i++)
    {
      const LwSource *source = sources->pdata[i];

      if (source->format != &lw_format_project
          && lw_settings_find_option (source->settings, option) != NULL)
        return TRUE;
    }

  return FALSE;
}

const LwGroup *
lw_group_find_for_option (LwClip *clip, const char *option)
{
  const LwOption *declared = lw_settings_find_option (lw_clip_get_document (clip)->recipe, option);

  for (const LwGroup *group = lw_groups; group->id != NULL; group++)
    if (group->options != NULL && g_strv_contains (group->options, option))
      return lw_group_applies (group, clip) ? group : NULL;

  /* These have lists of their own in place of rows. */
  if (g_str_equal (option, "map"))
    return lw_shape_list_applies (clip) ? lw_group_find ("mouth") : NULL;
  if (declared != NULL && (declared->stage & (LW_STAGE_CHARACTER | LW_STAGE_MATCH)))
    return lw_group_find ("character");

  return is_readers_option (clip, option) ? lw_group_find ("files") : NULL;
}
