/* Toei's exchange format for time sheets, which OpenToonz and Clip Studio Paint read. */

#include "formats/cues/lw-cue-writer.h"
#include "formats/drawn/lw-time-sheet.h"
#include "io/lw-json-writer.h"

#define HEADER "exchangeDigitalTimeSheet Save Data\n"
#define XDTS_VERSION 5
#define CELL_FIELD 0
#define FIRST_DRAWING 1

static void
put_headers (LwJsonWriter *json, const LwTimeSheet *sheet)
{
  lw_json_begin_inline (json, "timeTableHeaders", '[');
  lw_json_begin (json, NULL, '{');
  lw_json_put_integer (json, "fieldId", CELL_FIELD);
  lw_json_begin (json, "names", '[');
  for (guint i = 0; i < sheet->columns->len; i++)
    {
      const LwSheetColumn *column = sheet->columns->pdata[i];

      lw_json_put_string (json, NULL, *column->name != '\0' ? column->name : "mouth");
    }
  lw_json_end (json, ']');
  lw_json_end (json, '}');
  lw_json_end (json, ']');
}

static void
put_frame (LwJsonWriter *json, const LwSheetColumn *column, const LwExposure *exposure)
{
  g_autofree char *number = lw_sheet_column_dup_number (column, exposure->cel, FIRST_DRAWING);

  lw_json_begin_inline (json, NULL, '{');
  lw_json_put_integer (json, "frame", exposure->frame);
  lw_json_begin (json, "data", '[');
  lw_json_begin (json, NULL, '{');
  lw_json_put_integer (json, "id", 0);
  lw_json_begin (json, "values", '[');
  lw_json_put_string (json, NULL, number);
  lw_json_end (json, ']');
  lw_json_end (json, '}');
  lw_json_end (json, ']');
  lw_json_end (json, '}');
}

static void
put_cells (LwJsonWriter *json, const LwTimeSheet *sheet)
{
  lw_json_begin (json, NULL, '{');
  lw_json_put_integer (json, "fieldId", CELL_FIELD);
  lw_json_begin (json, "tracks", '[');
  for (guint i = 0; i < sheet->columns->len; i++)
    {
      const LwSheetColumn *column = sheet->columns->pdata[i];

      lw_json_begin (json, NULL, '{');
      lw_json_put_integer (json, "trackNo", i);
      lw_json_begin (json, "frames", '[');
      for (guint j = 0; j < column->exposures->len; j++)
        put_frame (json, column, lw_sheet_column_get_exposure (column, j));
      lw_json_end (json, ']');
      lw_json_end (json, '}');
    }
  lw_json_end (json, ']');
  lw_json_end (json, '}');
}

static gboolean
write_xdts (LwWriting *writing, GError **error)
{
  g_auto (LwTimeSheet) sheet = { 0 };
  LwJsonWriter json = { writing->out };

  if (!lw_time_sheet_init (&sheet, writing, error))
    return FALSE;

  g_string_append (writing->out, HEADER);
  lw_json_begin (&json, NULL, '{');
  lw_json_put_integer (&json, "version", XDTS_VERSION);
  lw_json_begin_inline (&json, "header", '{');
  lw_json_put_string (&json, "cut", "1");
  lw_json_put_string (&json, "scene", "1");
  lw_json_end (&json, '}');

  lw_json_begin (&json, "timeTables", '[');
  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "name", writing->name);
  lw_json_put_integer (&json, "duration", sheet.n_frames);
  put_headers (&json, &sheet);
  lw_json_begin (&json, "fields", '[');
  put_cells (&json, &sheet);
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');

  lw_writing_note_cues_only (writing);
  for (guint i = 0; i < sheet.columns->len; i++)
    lw_sheet_column_note_numbers (sheet.columns->pdata[i], FIRST_DRAWING, writing->notes);
  lw_notes_add_for (
    writing->notes, "out-fps",
    _ ("the frames are at %g fps, which the file cannot say; use it in a scene at that rate"),
    lw_rate_get_fps (sheet.rate));
  return TRUE;
}

static const LwOption write_options[] = {
  LW_OPTION_SHEET_VOCABULARY,
  { "drawings", N_ ("Drawing numbers"),
    N_ ("The number of each mouth, unless they count from 1 in the order of their names"),
    LW_OPTION_PAIRS },
  LW_OPTION_SOLO,
  { 0 },
};

const LwFormat lw_format_xdts = {
  .id = "xdts",
  .label = N_ ("XDTS time sheet"),
  .suffixes = { ".xdts" },
  .group = LW_FORMAT_CUES,
  .write = write_xdts,
  .write_options = write_options,
  .needs = LW_TIME_SHEET_NEEDS,
  .usage =
    N_ ("Open it with File ▸ Load Scene in OpenToonz, or File ▸ Import in Clip Studio Paint EX."),
};
