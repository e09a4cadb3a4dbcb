#include "formats/lw-format.h"

#include "io/lw-binary.h"
#include "io/lw-csv.h"
#include "io/lw-file-kind.h"
#include "io/lw-json.h"
#include "io/lw-path.h"
#include "io/lw-xml.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define LYRICS_SIGNATURE "\\s*+(?:\\[[A-Za-z#]+:[^]]*+]\\s*+)*+\\[\\d+:\\d\\d(?:[.:]\\d+)?]"

extern const LwFormat lw_format_unity, lw_format_godot, lw_format_moho, lw_format_rhubarb_tsv,
  lw_format_rhubarb_xml, lw_format_rhubarb_json, lw_format_papagayo, lw_format_papagayo_ng,
  lw_format_azure, lw_format_polly, lw_format_textgrid, lw_format_track_json, lw_format_long_csv,
  lw_format_livelink, lw_format_wide_csv, lw_format_audio2face, lw_format_azure_frames,
  lw_format_bsf;
extern const LwFormat lw_format_json_frames, lw_format_facecap;
extern const LwFormat lw_format_whisper, lw_format_elevenlabs, lw_format_srt, lw_format_webvtt;
extern const LwFormat lw_format_gentle, lw_format_xlights, lw_format_labels;
extern const LwFormat lw_format_after_effects, lw_format_xdts, lw_format_renpy;
extern const LwFormat lw_format_fbx, lw_format_gltf, lw_format_vrma, lw_format_vmd;
extern const LwFormat lw_format_live2d_motion, lw_format_live2d_expression, lw_format_spine,
  lw_format_unreal_curves;
extern const LwFormat lw_format_usd;
extern const LwFormat lw_format_video, lw_format_png_sequence;

/* Of two readers that are equally sure, the earlier wins. */
const LwFormat *const lw_formats[] = {
  &lw_format_unity,
  &lw_format_godot,
  &lw_format_unreal_curves,
  &lw_format_live2d_motion,
  &lw_format_live2d_expression,
  &lw_format_spine,
  &lw_format_fbx,
  &lw_format_gltf,
  &lw_format_vrma,
  &lw_format_vmd,
  &lw_format_usd,
  &lw_format_expression,
  &lw_format_whisper,
  &lw_format_elevenlabs,
  &lw_format_srt,
  &lw_format_webvtt,
  &lw_format_moho,
  &lw_format_xdts,
  &lw_format_after_effects,
  &lw_format_renpy,
  &lw_format_rhubarb_tsv,
  &lw_format_rhubarb_xml,
  &lw_format_rhubarb_json,
  &lw_format_papagayo,
  &lw_format_papagayo_ng,
  &lw_format_gentle,
  &lw_format_xlights,
  &lw_format_azure,
  &lw_format_polly,
  &lw_format_textgrid,
  &lw_format_track_json,
  &lw_format_long_csv,
  &lw_format_livelink,
  &lw_format_labels,
  &lw_format_wide_csv,
  &lw_format_audio2face,
  &lw_format_azure_frames,
  &lw_format_json_frames,
  &lw_format_facecap,
  &lw_format_bsf,
  &lw_format_video,
  &lw_format_png_sequence,
  &lw_format_project,
  NULL,
};

static const LwFormat *
find (const char *id, gboolean to_write, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      if (to_write ? (*format)->write == NULL : (*format)->read == NULL)
        continue;
      if (g_str_equal ((*format)->id, id))
        return *format;
      g_string_append_printf (ids, "%s%s", ids->len > 0 ? ", " : "", (*format)->id);
    }

  g_set_error (error, LW_ERROR, LW_ERROR_USAGE,
               to_write ? _ ("“%s” is not a format that can be written; those are %s")
                        : _ ("“%s” is not a format that can be read; those are %s"),
               id, ids->str);
  return NULL;
}

const LwFormat *
lw_format_find_reader (const char *id, GError **error)
{
  return find (id, FALSE, error);
}

const LwFormat *
lw_format_find_writer (const char *id, GError **error)
{
  return find (id, TRUE, error);
}

const LwFormat *
lw_format_find_by_suffix (const char *path, gboolean (*filter) (const LwFormat *))
{
  const LwFormat *best = NULL;
  gsize longest = 0;

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      gsize length = lw_format_match_suffix (*format, path);

      if (length > longest && (filter == NULL || filter (*format)))
        {
          best = *format;
          longest = length;
        }
    }

  return best;
}

char *
lw_format_dup_stem (const char *path)
{
  g_autofree char *name = g_path_get_basename (path != NULL ? path : "lipsync");

  /* The first letter is never part of the suffix. */
  const LwFormat *format = lw_format_find_by_suffix (name + 1, NULL);

  return format != NULL
           ? g_strndup (name, strlen (name) - lw_format_match_suffix (format, name + 1))
           : lw_path_dup_stem (name);
}

static gboolean
writes (const LwFormat *format)
{
  return format->write != NULL;
}

const LwFormat *
lw_format_find_for_output (const char *path, GError **error)
{
  const LwFormat *found = lw_format_find_by_suffix (path, writes);
  g_autoptr (GString) suffixes = NULL;
  g_autofree char *name = NULL;

  if (found != NULL)
    return found;

  name = g_filename_display_name (path);
  suffixes = g_string_new (NULL);
  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    if (writes (*format) && !(*format)->writes_folder)
      g_string_append_printf (suffixes, "%s%s", suffixes->len > 0 ? ", " : "",
                              (*format)->suffixes[0]);

  g_set_error (error, LW_ERROR, LW_ERROR_USAGE,
               _ ("“%s” does not end in the suffix of a format; name one with --to, or use %s"),
               name, suffixes->str);
  return NULL;
}

static gboolean
reads_cues (const LwFormat *format)
{
  return format->read != NULL && format->group == LW_FORMAT_CUES;
}

/* When no reader claims a file, the most useful cause is often that its XML is broken, or what
 * the reader for its suffix makes of it. */
static const LwFormat *
explain_unclaimed (LwInput *input)
{
  const LwFormat *format = NULL;

  /* As a transcript they are read, so they are not among the unread kinds. */
  if (lw_signature_matches (LYRICS_SIGNATURE, input->text))
    lw_input_fail (
      input, 0,
      _ ("these are LRC lyrics, whose times are not read; use them as the transcript of the song"));
  else if (lw_span_has_prefix (lw_span_trim (input->text), "<"))
    xmlFreeDoc (lw_xml_parse (input));
  else if (lw_csv_is_likely (input))
    format = lw_format_find_by_suffix (input->name, reads_cues);
  else if (!lw_input_begins_as_json (input))
    lw_input_fail_limit (input, 1,
                         _ ("the line is too long for a table within the limit of %d channels"),
                         LW_MAX_CHANNELS);

  if (format == NULL)
    lw_input_fail (input, 0,
                   _ ("this is not a cue or capture file that Lipwright knows: it begins “%s”"),
                   lw_span_excerpt (lw_span_trim (input->text)).text);
  return format;
}

/* The readers of text are not asked, since any bytes may follow. */
static const LwFormat *
find_by_signature (LwInput *input)
{
  if (lw_format_vmd.sniff (input) == LW_SNIFF_YES)
    return &lw_format_vmd;
  if (lw_format_fbx.sniff (input) == LW_SNIFF_YES)
    return &lw_format_fbx;

  return lw_format_vrma.sniff (input) == LW_SNIFF_YES ? &lw_format_vrma : &lw_format_gltf;
}

const LwFormat *
lw_format_sniff (LwInput *input)
{
  const LwFormat *best = NULL;
  const char *unread_kind;
  guint highest = 0;

  /* Its members could pass for another format's. */
  if (input->is_project)
    return &lw_format_project;
  if (lw_binary_has_signature (input->text.data))
    return find_by_signature (input);

  unread_kind = lw_unread_kind_describe (input->name, input->text);
  if (lw_span_trim (input->text).length == 0)
    lw_input_fail (input, 0, _ ("the file is empty"));
  else if (unread_kind != NULL)
    lw_input_fail (input, 0, "%s", unread_kind);
  else if (memchr (input->text.data, '\0', MIN (input->text.length, 4096)) != NULL)
    lw_input_fail (
      input, 0,
      _ (
        "this is a binary file, not a cue or capture file that Lipwright knows; if it is UTF-16 text, name that encoding"));
  else if (lw_input_begins_as_json (input))
    lw_json_get_root (input);
  if (!lw_input_ok (input))
    return NULL;

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      LwSniff sniff = (*format)->sniff != NULL ? (*format)->sniff (input) : LW_SNIFF_NO;
      guint score = 2 * sniff + (lw_format_match_suffix (*format, input->name) > 0);

      if (sniff != LW_SNIFF_NO && score > highest)
        {
          best = *format;
          highest = score;
        }
    }

  return best != NULL ? best : explain_unclaimed (input);
}
