/* A script for After Effects: the sheet as data, and resources/scripts/after-effects.jsx. */

#include "formats/cues/lw-cue-writer.h"
#include "formats/drawn/lw-time-sheet.h"
#include "io/lw-json-writer.h"
#include "io/lw-number.h"
#include "io/lw-path.h"
#include "lw-core-resources.h"

#define SCRIPT "/org/lipwright/core/scripts/after-effects.jsx"

/* Of a composition. */
#define MAX_FPS 99
#define MAX_SECONDS 10800

#define MAX_DRAWING_FRAME 9999
#define PLACEHOLDER_SIDE 400

/* The way from the script to the file at @path, if that lies in the script's folder or the one
 * above. Any other way would spell out the user's folders, so the script gets the name and asks. */
static char *
dup_link (const LwWriting *writing, const char *path)
{
  if (writing->path != NULL && !g_str_equal (writing->path, "-"))
    {
      g_autofree char *script = g_canonicalize_filename (writing->path, NULL);
      g_autofree char *folder = g_path_get_dirname (script);
      g_autofree char *parent = g_path_get_dirname (folder);
      g_autofree char *file = g_canonicalize_filename (path, NULL);
      g_autofree char *below =
        lw_path_dup_below (file, g_str_equal (parent, "/") ? folder : parent);
      g_autofree char *relative = lw_path_dup_relative (file, folder);

      if (below != NULL)
        return g_filename_display_name (relative);
    }

  return g_filename_display_basename (path);
}

static char *
dup_sound_link (const LwWriting *writing)
{
  const char *path = writing->document->sound_path;

  return path != NULL && !lw_settings_is_set (writing->settings, "sound")
           ? dup_link (writing, path)
           : lw_writing_dup_sound_name (writing);
}

/* Tells one character's art from another's that has the same file names. */
static char *
dup_art_checksum (const LwSheetColumn *column)
{
  const char *path = lw_sheet_column_get_cel (column, 0)->path;
  g_autofree char *contents = NULL;
  gsize length;

  return path != NULL && g_file_get_contents (path, &contents, &length, NULL)
           ? g_compute_checksum_for_data (G_CHECKSUM_MD5, (const guchar *) contents, length)
           : g_strdup ("");
}

static gboolean
put_drawing (LwJsonWriter *json,
             const LwWriting *writing,
             const LwSheetColumn *column,
             guint index,
             GError **error)
{
  const LwCel *cel = lw_sheet_column_get_cel (column, index);
  g_autofree char *link = cel->path != NULL ? dup_link (writing, cel->path) : NULL;
  gint64 frame = index;

  if (cel->chosen != NULL
      && (!lw_number_parse_whole (lw_span (cel->chosen), &frame) || frame < 0
          || frame > MAX_DRAWING_FRAME))
    return lw_fail (error, LW_ERROR_USAGE, _ ("“%s” in drawings is not a frame from 0 to %d"),
                    cel->chosen, MAX_DRAWING_FRAME);

  lw_json_begin_inline (json, NULL, '{');
  lw_json_put_string (json, "shape", cel->shape);
  lw_json_put_integer (json, "frame", frame);
  lw_json_put_string (json, "file", link);
  lw_json_end (json, '}');
  return TRUE;
}

static void
put_keys (LwJsonWriter *json, const LwSheetColumn *column)
{
  lw_json_begin (json, "keys", '[');
  for (guint i = 0; i < column->exposures->len; i++)
    {
      const LwExposure *exposure = lw_sheet_column_get_exposure (column, i);

      lw_json_begin_inline (json, NULL, '[');
      lw_json_put_integer (json, NULL, exposure->frame);
      lw_json_put_integer (json, NULL, exposure->cel);
      lw_json_end (json, ']');
    }
  lw_json_end (json, ']');
}

/* The head picture, if there is one, and where the mouth lies on it. */
static void
put_head (LwJsonWriter *json, const LwWriting *writing, const LwSheetColumn *column)
{
  const LwPicture *head = column->mouths != NULL ? lw_mouth_set_get_head (column->mouths) : NULL;
  g_autofree char *link = NULL;

  if (head == NULL)
    return;

  link = dup_link (writing, head->path);
  lw_json_begin_inline (json, "head", '{');
  lw_json_put_string (json, "file", link);
  lw_json_put_integer (json, "width", head->width);
  lw_json_put_integer (json, "height", head->height);
  lw_json_put_number (json, "mouthX", column->place.x, 3);
  lw_json_put_number (json, "mouthY", column->place.y, 3);
  lw_json_put_number (json, "mouthScale", column->place.scale, 6);
  lw_json_end (json, '}');
}

static gboolean
put_voice (LwJsonWriter *json,
           const LwWriting *writing,
           const LwSheetColumn *column,
           GError **error)
{
  const char *chosen = lw_settings_get (writing->settings, "composition");
  g_autofree char *usual =
    *column->name != '\0' ? g_strconcat (column->name, " mouths", NULL) : g_strdup ("Mouths");
  g_autofree char *checksum = dup_art_checksum (column);
  LwBox canvas = column->mouths != NULL ? lw_mouth_set_get_canvas (column->mouths)
                                        : (LwBox){ 0, 0, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE };

  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", *column->name != '\0' ? column->name : "Mouth");
  lw_json_put_string (json, "composition", chosen != NULL && *chosen != '\0' ? chosen : usual);
  lw_json_put_string (json, "art", checksum);
  lw_json_put_integer (json, "width", (gint64) canvas.width);
  lw_json_put_integer (json, "height", (gint64) canvas.height);
  put_head (json, writing, column);

  lw_json_begin (json, "drawings", '[');
  for (guint i = 0; i < column->cels->len; i++)
    if (!put_drawing (json, writing, column, i, error))
      return FALSE;
  lw_json_end (json, ']');

  put_keys (json, column);
  lw_json_end (json, '}');
  lw_sheet_column_note_numbers (column, 0, writing->notes);
  return TRUE;
}

static gboolean
put_line (LwJsonWriter *json, const LwWriting *writing, const LwTimeSheet *sheet, GError **error)
{
  g_autofree char *sound = dup_sound_link (writing);

  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", writing->name);
  lw_json_put_exact_number (json, "rate", lw_rate_get_fps (sheet->rate));
  lw_json_put_integer (json, "frames", sheet->n_frames);
  lw_json_put_string (json, "sound", *sound != '\0' ? sound : NULL);
  lw_json_put_number (json, "soundStart", -sheet->origin, 6);

  lw_json_begin (json, "voices", '[');
  for (guint i = 0; i < sheet->columns->len; i++)
    if (!put_voice (json, writing, sheet->columns->pdata[i], error))
      return FALSE;
  lw_json_end (json, ']');

  lw_json_end (json, '}');
  return TRUE;
}

/* ExtendScript guesses a file's encoding, and ends a line at U+2028 even in a string. */
static void
append_as_ascii (GString *out, const char *json)
{
  for (const char *c = json; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar letter = g_utf8_get_char (c);

      if (letter < 0x7f)
        g_string_append_c (out, *c);
      else if (letter <= 0xffff)
        g_string_append_printf (out, "\\u%04x", letter);
      else
        g_string_append_printf (out, "\\u%04x\\u%04x", 0xd800 + ((letter - 0x10000) >> 10),
                                0xdc00 + (letter & 0x3ff));
    }
}

static gboolean
write_script (LwWriting *writing, GError **error)
{
  g_auto (LwTimeSheet) sheet = { 0 };
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GBytes) script = g_resource_lookup_data (lw_core_get_resource (), SCRIPT, 0, NULL);

  if (!lw_time_sheet_init (&sheet, writing, error))
    return FALSE;
  if (lw_rate_get_fps (sheet.rate) > MAX_FPS)
    return lw_fail (error, LW_ERROR_USAGE, _ ("this format takes a rate from 1 to %d fps, not %g"),
                    MAX_FPS, lw_rate_get_fps (sheet.rate));
  if (lw_rate_get_time (sheet.rate, sheet.n_frames) > MAX_SECONDS)
    return lw_fail (error, LW_ERROR_LIMIT,
                    _ ("a composition lasts 3 hours at most; export a part"));
  if (!put_line (&(LwJsonWriter){ line }, writing, &sheet, error))
    return FALSE;

  /* The script is a function, which is called with the line. */
  g_string_append (writing->out, g_bytes_get_data (script, NULL));
  g_string_append_c (writing->out, '(');
  append_as_ascii (writing->out, g_strchomp (line->str));
  g_string_append (writing->out, ");\n");

  lw_writing_note_events_and_curves (writing);
  return TRUE;
}

static const LwOption write_options[] = {
  { "composition", N_ ("Mouth composition"),
    N_ ("One with a drawing on each frame; it is made if the project lacks it"), LW_OPTION_TEXT },
  LW_OPTION_SHEET_VOCABULARY,
  { "drawings", N_ ("Drawing numbers"),
    N_ ("The frame of each mouth, unless they count from 0 in the order of their names"),
    LW_OPTION_PAIRS },
  LW_OPTION_SOUND,
  LW_OPTION_SOLO,
  { 0 },
};

const LwFormat lw_format_after_effects = {
  .id = "after-effects",
  .label = N_ ("After Effects script"),
  .suffixes = { ".jsx" },
  .group = LW_FORMAT_CUES,
  .write = write_script,
  .write_options = write_options,
  .needs = LW_TIME_SHEET_NEEDS,
  .usage = N_ ("In After Effects, choose it under File ▸ Scripts ▸ Run Script File."),
};
