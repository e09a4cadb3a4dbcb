#include "formats/cues/lw-xlights-writer.h"

#include "formats/cues/lw-cue-writer.h"
#include "io/lw-readable.h"
#include "io/lw-xml.h"

/* Times are whole frames of the sequence, since xLights rounds any other down and so loses marks.
 */
typedef struct
{
  GString *out;
  LwRate rate; /* 1000 over the milliseconds of a frame */
  gint64 end;  /* the frame at which the layer's last mark ends */
} Layer;

static Layer
begin_layer (GString *out, LwRate rate)
{
  g_string_append (out, "  <EffectLayer>\n");
  return (Layer){ out, rate };
}

/* Words are rounded down, as cues are. Marks may not overlap, and each lasts at least a frame. */
static void
append_mark (Layer *self, const char *label, double start, double end)
{
  gint64 first = MAX (lw_rate_get_frame (self->rate, start, LW_ROUND_DOWN), self->end);

  self->end = MAX (lw_rate_get_frame (self->rate, end, LW_ROUND_DOWN), first + 1);
  lw_xml_append_attribute (g_string_append (self->out, "    <Effect"), "label", label);
  g_string_append_printf (
    self->out, " starttime=\"%" G_GINT64_FORMAT "\" endtime=\"%" G_GINT64_FORMAT "\"/>\n",
    first * self->rate.denominator, self->end * self->rate.denominator);
}

static void
end_layer (Layer *self)
{
  g_string_append (self->out, "  </EffectLayer>\n");
}

/* Even an empty layer is written, since the Faces effect looks for mouths in the third. */
static void
append_script (GString *out, LwRate rate, const LwVoice *voice, LwScriptLevel level)
{
  Layer layer = begin_layer (out, rate);

  for (guint i = 0; i < voice->script[level]->len; i++)
    {
      const LwScriptItem *item = lw_voice_get_script_item (voice, level, i);

      append_mark (&layer, item->text, item->start, item->end);
    }
  end_layer (&layer);
}

static gboolean
append_mouths (const LwWriting *writing, LwRate rate, const LwVoice *voice, GError **error)
{
  /* A face has only Preston Blair's mouths, so the user's extra drawings need visemes too. */
  const LwShapeMap map = { writing->plan->shapes.model, writing->plan->shapes.own };
  g_autoptr (LwVoice) snapped = NULL;
  Layer layer;

  if (!lw_shape_map_check (&map, voice, error))
    return FALSE;

  snapped = lw_timing_apply (&(LwTiming){ LW_GRID (rate) }, voice, &map, writing->notes);
  layer = begin_layer (writing->out, rate);
  for (guint i = 0; i < snapped->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (snapped, i);
      const char *shape = lw_vocabulary_spell (LW_VOCABULARY_PRESTON_BLAIR, cue->shape);

      if (shape == NULL)
        shape = lw_vocabulary_get_shape (LW_VOCABULARY_PRESTON_BLAIR,
                                         lw_shape_map_get (&map, snapped, cue->shape), map.model);
      append_mark (&layer, shape, cue->start, cue->end);
    }

  /* A track with no label is one of beats, and no singer's. */
  if (snapped->cues->len == 0)
    append_mark (&layer, "rest", 0, 0);
  end_layer (&layer);

  return TRUE;
}

gboolean
lw_xlights_write (LwWriting *writing, GError **error)
{
  const GPtrArray *voices = writing->track->voices;
  LwRate rate = { 1000, (int) lw_settings_get_number (writing->settings, "frame") };
  GString *out = writing->out;

  g_string_append (out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  if (voices->len > 1)
    g_string_append (out, "<timings>\n");

  for (guint i = 0; i < voices->len; i++)
    {
      const LwVoice *voice = voices->pdata[i];

      lw_xml_append_attribute (g_string_append (out, "<timing"), "name",
                               *voice->name != '\0' ? voice->name : LW_FIRST_VOICE_NAME);
      g_string_append (out, ">\n");
      append_script (out, rate, voice, LW_SCRIPT_PHRASES);
      append_script (out, rate, voice, LW_SCRIPT_WORDS);
      if (!append_mouths (writing, rate, voice, error))
        return FALSE;
      g_string_append (out, "</timing>\n");
    }

  if (voices->len > 1)
    g_string_append (out, "</timings>\n");

  lw_writing_note_cues_only (writing);
  return lw_check_readable_tree (out, error);
}

const LwOption lw_xlights_write_options[] = {
  { "frame", N_ ("Frame length"),
    N_ ("The sequence’s, in milliseconds; 50 suits both 20 and 40 fps"), LW_OPTION_INTEGER, "50", 1,
    1000 },
  { 0 },
};
