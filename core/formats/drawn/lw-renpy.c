/* A Ren'Py script with an animated image for each voice. */

#include "formats/cues/lw-cue-writer.h"
#include "formats/drawn/lw-time-sheet.h"
#include "io/lw-number.h"
#include "io/lw-path.h"

/* These cannot be part of an image's name. */
static const char *const keywords[] = {
  "as",   "at",        "behind", "call", "expression", "hide",   "if",     "image",
  "in",   "init",      "jump",   "menu", "onlayer",    "python", "return", "scene",
  "show", "transform", "while",  "with", "zorder",     NULL,
};

/* @text as one word of an image's name. Ren'Py keeps leading and double underscores for itself, and
 * knows no letters past U+FFFD. */
static char *
dup_word (const char *text)
{
  GString *word = g_string_new (NULL);
  gboolean has_gap = FALSE;

  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar letter = g_utf8_get_char (c);
      gboolean is_kept =
        letter < 0xfffd && (g_unichar_isalnum (letter) || g_unichar_ismark (letter));

      if (is_kept && has_gap && word->len > 0)
        g_string_append_c (word, '_');
      if (is_kept)
        g_string_append_unichar (word, letter);
      has_gap = !is_kept;
    }

  if (word->len == 0)
    g_string_append (word, "line");
  else if (g_strv_contains (keywords, word->str))
    g_string_append_c (word, '_');

  return g_string_free (word, FALSE);
}

/* A tag for the voice that is not among those @taken, which then own it. */
static const char *
claim_tag (GHashTable *taken, const LwSheetColumn *column)
{
  g_autofree char *lower = g_utf8_strdown (column->name, -1);
  g_autofree char *label = g_strconcat (lower, " mouth", NULL);
  g_autofree char *plain = dup_word (label);
  char *tag = g_strdup (plain);

  for (guint number = 2; g_hash_table_contains (taken, tag); number++)
    {
      g_free (tag);
      tag = g_strdup_printf ("%s%u", plain, number);
    }

  g_hash_table_add (taken, tag);
  return tag;
}

/* The way to @folder from the game's own, if both it and the script are in a game; or %NULL. */
static char *
dup_folder_in_game (const LwWriting *writing, const char *folder)
{
  g_autofree char *script =
    g_canonicalize_filename (writing->path != NULL ? writing->path : "-", NULL);
  g_autofree char *pictures = g_canonicalize_filename (folder, NULL);
  g_autofree char *below = NULL;
  char *game = g_strrstr (script, "/game/");

  if (game == NULL)
    return NULL;

  game[strlen ("/game")] = '\0';
  below = lw_path_dup_below (pictures, script);
  return below != NULL ? g_filename_display_name (below) : NULL;
}

static char *
dup_folder (const LwWriting *writing, const LwSheetColumn *column, const char *tag)
{
  const char *path = lw_sheet_column_get_cel (column, 0)->path;
  g_autofree char *own = path != NULL ? g_path_get_dirname (path) : NULL;
  char *folder;

  if (lw_settings_is_set (writing->settings, "folder"))
    return g_strdup (lw_settings_get (writing->settings, "folder"));
  if (own == NULL)
    return g_strdup ("images");

  folder = dup_folder_in_game (writing, own);
  return folder != NULL ? folder : g_strconcat ("images/", tag, NULL);
}

static char *
dup_file_name (const LwCel *cel, const char *tag)
{
  g_autofree char *shape = g_ascii_strdown (cel->shape, -1);

  if (cel->chosen != NULL)
    return g_strdup (cel->chosen);

  return cel->path != NULL ? g_filename_display_basename (cel->path)
                           : g_strdup_printf ("%s_%s.png", tag, shape);
}

/* Python for the picture at @path. In a bare string, Ren'Py would take "[" for a variable, ":" for
 * a prefix and "#" for a colour; and its lexer rewrites "__" in any string. */
static char *
dup_displayable (const char *path)
{
  gboolean is_bare = strpbrk (path, "[:#") == NULL;
  GString *code = g_string_new (is_bare ? "\"" : "Image(\"");

  for (const char *c = path; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar letter = g_utf8_get_char (c);

      if (letter > 0xffff)
        g_string_append_printf (code, "\\U%08x", letter);
      else if (*c == '"' || *c == '\\' || g_str_has_prefix (c, "__")
               || (*c != ' ' && !g_unichar_isgraph (letter))
               || g_unichar_type (letter) == G_UNICODE_LINE_SEPARATOR
               || g_unichar_type (letter) == G_UNICODE_PARAGRAPH_SEPARATOR)
        g_string_append_printf (code, "\\u%04x", letter);
      else
        g_string_append_unichar (code, letter);
    }

  return g_string_free (g_string_append (code, is_bare ? "\"" : "\")"), FALSE);
}

static GPtrArray *
list_displayables (const LwWriting *writing, const LwSheetColumn *column, const char *tag)
{
  GPtrArray *displayables = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = dup_folder (writing, column, tag);

  for (guint i = 0; i < column->cels->len; i++)
    {
      g_autofree char *name = dup_file_name (lw_sheet_column_get_cel (column, i), tag);
      g_autofree char *path = g_build_path ("/", folder, name, NULL);

      if (i == 0)
        lw_notes_add (writing->notes, _ ("“%s” needs its pictures in the game folder, such as %s"),
                      tag, path);
      g_ptr_array_add (displayables, dup_displayable (path));
    }

  return displayables;
}

static gint64
get_milliseconds (LwRate rate, const LwExposure *exposure)
{
  return exposure->frame * 1000 * rate.denominator / rate.numerator;
}

/* Each pause is the difference of two rounded times, so that no error adds up. */
static void
append_exposures (GString *out, LwRate rate, const LwSheetColumn *column, GPtrArray *displayables)
{
  for (guint i = 0; i < column->exposures->len; i++)
    {
      const LwExposure *exposure = lw_sheet_column_get_exposure (column, i);

      if (i > 0)
        {
          gint64 pause = get_milliseconds (rate, exposure) - get_milliseconds (rate, exposure - 1);

          lw_number_append_real (g_string_append (out, "    pause "), pause / 1000.0, 3);
          g_string_append_c (out, '\n');
        }
      g_string_append_printf (out, "    %s\n", (const char *) displayables->pdata[exposure->cel]);
    }
}

static gboolean
write_renpy (LwWriting *writing, GError **error)
{
  g_auto (LwTimeSheet) sheet = { 0 };
  g_autoptr (GHashTable) tags = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *line = dup_word (writing->name);

  if (!lw_time_sheet_init (&sheet, writing, error))
    return FALSE;

  for (guint i = 0; i < sheet.columns->len; i++)
    {
      const LwSheetColumn *column = sheet.columns->pdata[i];
      const char *tag = claim_tag (tags, column);
      g_autoptr (GPtrArray) displayables = list_displayables (writing, column, tag);

      g_string_append_printf (writing->out,
                              "%s# Beside the voice statement: show %s %s\nimage %s %s:\n",
                              i > 0 ? "\n" : "", tag, line, tag, line);
      append_exposures (writing->out, sheet.rate, column, displayables);
    }

  lw_writing_note_cues_only (writing);
  return TRUE;
}

static const LwOption write_options[] = {
  { "folder", N_ ("Picture folder"), N_ ("Where the mouths are, within the game folder"),
    LW_OPTION_TEXT },
  LW_OPTION_SHEET_VOCABULARY,
  { "drawings", N_ ("Picture names"), N_ ("The file for a mouth, such as closed.png for A"),
    LW_OPTION_PAIRS },
  LW_OPTION_SOLO,
  { 0 },
};

const LwFormat lw_format_renpy = {
  .id = "renpy",
  .label = N_ ("Ren’Py animation"),
  .suffixes = { ".rpy" },
  .group = LW_FORMAT_CUES,
  .write = write_renpy,
  .write_options = write_options,
  .needs = LW_TIME_SHEET_NEEDS,
  .usage = N_ ("Put it in the game folder, and show its image beside the voice statement."),
};
