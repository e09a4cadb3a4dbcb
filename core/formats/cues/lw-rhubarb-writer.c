#include <math.h>

#include "formats/cues/lw-cue-writer.h"
#include "formats/cues/lw-rhubarb-private.h"
#include "io/lw-json-writer.h"
#include "io/lw-number.h"
#include "io/lw-readable.h"
#include "io/lw-xml.h"

/* Rhubarb writes hundredths. Files of its kind from finer tools keep their thousandths. */
static int
count_decimals (const LwWriting *writing)
{
  const LwDocument *document = writing->document;
  const LwVoice *voice = writing->plan->voices->len > 0 ? writing->plan->voices->pdata[0] : NULL;

  if (voice == NULL || voice->vocabulary != LW_VOCABULARY_RHUBARB || document->counts_frames)
    return 2;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      double hundredths = (lw_voice_get_cue (voice, i)->end - writing->plan->map.sound_start) * 100;

      if (fabs (hundredths - rint (hundredths)) > 0.06)
        return 3;
    }

  return 2;
}

/* Returns the cues with their times rounded as the file will have them, so that none is empty. */
static LwVoice *
dup_rounded (const LwWriting *writing, int *decimals, GError **error)
{
  g_autoptr (LwVoice) voice = lw_writing_dup_voice (writing, error);
  LwVoice *rounded;
  LwGrid grid;

  if (voice == NULL)
    return NULL;

  *decimals = count_decimals (writing);
  grid = LW_GRID (LW_RATE (*decimals == 2 ? 100 : 1000));
  rounded = lw_voice_new_like (voice);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      lw_voice_add_event (rounded, lw_grid_round (grid, cue->start, LW_ROUND_NEAREST), cue->shape);
    }
  lw_voice_finish (rounded, LW_VOCABULARY_RHUBARB,
                   lw_grid_round (grid, lw_voice_get_duration (voice), LW_ROUND_NEAREST));

  if (rounded->cues->len < voice->cues->len)
    lw_notes_add (writing->notes,
                  *decimals == 2
                    ? _ ("cues shorter than the file’s hundredths of a second were dropped")
                    : _ ("cues shorter than the file’s thousandths of a second were dropped"));

  return rounded;
}

/* Appends @before, then @seconds. */
static void
append_time (GString *out, const char *before, double seconds, int decimals)
{
  g_string_append (out, before);
  lw_number_append_fixed (out, seconds, decimals);
}

gboolean
lw_rhubarb_write_tsv (LwWriting *writing, GError **error)
{
  int decimals;
  g_autoptr (LwVoice) voice = dup_rounded (writing, &decimals, error);

  if (voice == NULL)
    return FALSE;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      if (!lw_writing_check_row_shape (cue->shape, error))
        return FALSE;
      append_time (writing->out, "", cue->start, decimals);
      g_string_append_printf (writing->out, "\t%s\n", cue->shape);
    }

  append_time (writing->out, "", lw_voice_get_duration (voice), decimals);
  g_string_append_printf (writing->out, "\t%s\n", voice->rest);

  return TRUE;
}

gboolean
lw_rhubarb_write_xml (LwWriting *writing, GError **error)
{
  g_autofree char *sound = lw_writing_dup_sound_name (writing);
  GString *out = writing->out;
  int decimals;
  g_autoptr (LwVoice) voice = dup_rounded (writing, &decimals, error);

  if (voice == NULL)
    return FALSE;

  g_string_append (
    out,
    "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<rhubarbResult>\n  <metadata>\n    <soundFile>");
  lw_xml_append_text (out, sound);
  append_time (out, "</soundFile>\n    <duration>", lw_voice_get_duration (voice), decimals);
  g_string_append (out, "</duration>\n  </metadata>\n  <mouthCues>\n");

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      append_time (out, "    <mouthCue start=\"", cue->start, decimals);
      append_time (out, "\" end=\"", cue->end, decimals);
      g_string_append (out, "\">");
      lw_xml_append_text (out, cue->shape);
      g_string_append (out, "</mouthCue>\n");
    }

  g_string_append (out, "  </mouthCues>\n</rhubarbResult>\n");
  return lw_check_readable_tree (out, error);
}

gboolean
lw_rhubarb_write_json (LwWriting *writing, GError **error)
{
  g_autofree char *sound = lw_writing_dup_sound_name (writing);
  GString *out = writing->out;
  int decimals;
  g_autoptr (LwVoice) voice = dup_rounded (writing, &decimals, error);

  if (voice == NULL)
    return FALSE;

  g_string_append (out, "{\n  \"metadata\": {\n    \"soundFile\": ");
  lw_json_append_string (out, sound);
  append_time (out, ",\n    \"duration\": ", lw_voice_get_duration (voice), decimals);
  g_string_append (out, "\n  },\n  \"mouthCues\": [\n");

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      append_time (out, "    { \"start\": ", cue->start, decimals);
      append_time (out, ", \"end\": ", cue->end, decimals);
      g_string_append (out, ", \"value\": ");
      lw_json_append_string (out, cue->shape);
      g_string_append (out, i + 1 < voice->cues->len ? " },\n" : " }\n");
    }

  g_string_append (out, "  ]\n}\n");
  return lw_check_readable_tree (out, error);
}
