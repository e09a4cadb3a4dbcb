#include "episode/lw-episode.h"

#include "audio/speech/lw-speech.h"
#include "model/lw-cast.h"
#include "model/lw-recipe.h"

const char *const lw_column_ids[] = { "id",       "sound",      "text", "speaker",
                                      "language", "expression", NULL };

static const gsize line_strings[] = {
  offsetof (LwEpisodeLine, id),         offsetof (LwEpisodeLine, sound),
  offsetof (LwEpisodeLine, text),       offsetof (LwEpisodeLine, imported_text),
  offsetof (LwEpisodeLine, speaker),    offsetof (LwEpisodeLine, language),
  offsetof (LwEpisodeLine, expression), offsetof (LwEpisodeLine, project),
  offsetof (LwEpisodeLine, error),      offsetof (LwEpisodeLine, analysed_from),
};

#define LINE_STRING(line, index) G_STRUCT_MEMBER (char *, line, line_strings[index])

LwEpisodeLine *
lw_episode_line_new (const char *id)
{
  LwEpisodeLine *self = g_atomic_rc_box_new0 (LwEpisodeLine);

  self->id = g_strdup (id);
  self->confidence = -1;

  return self;
}

LwEpisodeLine *
lw_episode_line_copy (const LwEpisodeLine *self)
{
  LwEpisodeLine *copy = g_atomic_rc_box_dup (sizeof *self, (LwEpisodeLine *) self);

  for (gsize i = 0; i < G_N_ELEMENTS (line_strings); i++)
    LINE_STRING (copy, i) = g_strdup (LINE_STRING (self, i));
  copy->overrides = self->overrides != NULL ? lw_settings_copy (self->overrides) : NULL;
  copy->resets = g_strdupv (self->resets);
  if (self->cast != NULL)
    g_ptr_array_ref (self->cast);
  if (self->lost_fixes != NULL)
    g_ptr_array_ref (self->lost_fixes);

  return copy;
}

LwEpisodeLine *
lw_episode_line_ref (const LwEpisodeLine *self)
{
  return g_atomic_rc_box_acquire ((LwEpisodeLine *) self);
}

static void
clear_line (gpointer data)
{
  LwEpisodeLine *self = data;

  for (gsize i = 0; i < G_N_ELEMENTS (line_strings); i++)
    g_free (LINE_STRING (self, i));
  g_clear_pointer (&self->overrides, lw_settings_free);
  g_strfreev (self->resets);
  g_clear_pointer (&self->lost_fixes, g_ptr_array_unref);
  g_clear_pointer (&self->cast, g_ptr_array_unref);
}

void
lw_episode_line_unref (LwEpisodeLine *self)
{
  g_atomic_rc_box_release_full (self, clear_line);
}

static gboolean
have_same_overrides (const LwEpisodeLine *self, const LwEpisodeLine *other)
{
  if ((self->overrides == NULL) != (other->overrides == NULL)
      || (self->resets == NULL) != (other->resets == NULL)
      || !lw_cast_equal (self->cast, other->cast))
    return FALSE;

  return (self->overrides == NULL || lw_settings_equal (self->overrides, other->overrides))
         && (self->resets == NULL
             || g_strv_equal ((const char *const *) self->resets,
                              (const char *const *) other->resets));
}

gboolean
lw_episode_line_equal (const LwEpisodeLine *self, const LwEpisodeLine *other)
{
  for (gsize i = 0; i < G_N_ELEMENTS (line_strings); i++)
    if (g_strcmp0 (LINE_STRING (self, i), LINE_STRING (other, i)) != 0)
      return FALSE;

  return self->status == other->status && self->duration == other->duration
         && self->confidence == other->confidence && self->mismatches == other->mismatches
         && self->lost_fixes == other->lost_fixes && have_same_overrides (self, other);
}

gboolean
lw_episode_line_check_sound (LwEpisodeLine *self)
{
  gboolean is_there = self->sound != NULL && g_file_test (self->sound, G_FILE_TEST_EXISTS);

  if (is_there && self->status == LW_LINE_MISSING)
    {
      self->status = LW_LINE_WAITING;
      g_clear_pointer (&self->error, g_free);
    }
  else if (!is_there && self->status != LW_LINE_FIXED && self->status != LW_LINE_APPROVED)
    {
      self->status = LW_LINE_MISSING;
    }

  return is_there;
}

LwEpisodeTarget *
lw_episode_target_new (const LwFormat *format, const LwSettings *settings, const char *folder)
{
  LwEpisodeTarget *self = g_atomic_rc_box_new (LwEpisodeTarget);

  *self = (LwEpisodeTarget){
    format,
    settings != NULL ? lw_settings_copy (settings) : lw_settings_new (format->write_options),
    g_canonicalize_filename (folder, NULL),
  };

  return self;
}

LwEpisodeTarget *
lw_episode_target_ref (const LwEpisodeTarget *self)
{
  return g_atomic_rc_box_acquire ((LwEpisodeTarget *) self);
}

static void
clear_target (gpointer data)
{
  LwEpisodeTarget *self = data;

  lw_settings_free (self->settings);
  g_free (self->folder);
}

void
lw_episode_target_unref (LwEpisodeTarget *self)
{
  g_atomic_rc_box_release_full (self, clear_target);
}

/* Takes the settings. */
static LwEpisode *
episode_new (LwSettings *recipe, LwSettings *speech, guint n_lines)
{
  LwEpisode *self = g_atomic_rc_box_new (LwEpisode);

  *self = (LwEpisode){
    .lines = g_ptr_array_new_full (n_lines, (GDestroyNotify) lw_episode_line_unref),
    .targets = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_episode_target_unref),
    .recipe = recipe,
    .speech = speech,
    .data_roots = g_ptr_array_new_with_free_func (g_free),
    .unlisted_sounds = g_ptr_array_new_with_free_func (g_free),
    .repeated_ids = g_ptr_array_new_with_free_func (g_free),
  };

  return self;
}

LwEpisode *
lw_episode_new (void)
{
  return episode_new (lw_recipe_new (), lw_settings_new (lw_speech_options), 0);
}

static void
copy_strings (GPtrArray *to, const GPtrArray *from)
{
  for (guint i = 0; i < from->len; i++)
    g_ptr_array_add (to, g_strdup (from->pdata[i]));
}

LwEpisode *
lw_episode_copy (const LwEpisode *self)
{
  LwEpisode *copy = episode_new (lw_settings_copy (self->recipe), lw_settings_copy (self->speech),
                                 self->lines->len);

  for (guint i = 0; i < self->lines->len; i++)
    g_ptr_array_add (copy->lines, lw_episode_line_ref (self->lines->pdata[i]));
  for (guint i = 0; i < self->targets->len; i++)
    g_ptr_array_add (copy->targets, lw_episode_target_ref (self->targets->pdata[i]));
  if (self->cast != NULL)
    copy->cast = g_ptr_array_ref (self->cast);

  copy->sheet = g_strdup (self->sheet);
  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    copy->columns[column] = g_strdup (self->columns[column]);
  copy->encoding = g_strdup (self->encoding);
  copy_strings (copy->data_roots, self->data_roots);
  copy_strings (copy->unlisted_sounds, self->unlisted_sounds);
  copy_strings (copy->repeated_ids, self->repeated_ids);

  return copy;
}

LwEpisode *
lw_episode_ref (const LwEpisode *self)
{
  return g_atomic_rc_box_acquire ((LwEpisode *) self);
}

static void
clear_episode (gpointer data)
{
  LwEpisode *self = data;

  g_ptr_array_unref (self->lines);
  g_ptr_array_unref (self->targets);
  g_clear_pointer (&self->cast, g_ptr_array_unref);
  lw_settings_free (self->recipe);
  lw_settings_free (self->speech);
  g_free (self->sheet);
  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    g_free (self->columns[column]);
  g_free (self->encoding);
  g_ptr_array_unref (self->data_roots);
  g_ptr_array_unref (self->unlisted_sounds);
  g_ptr_array_unref (self->repeated_ids);
}

void
lw_episode_unref (LwEpisode *self)
{
  g_atomic_rc_box_release_full (self, clear_episode);
}

int
lw_episode_find_line (const LwEpisode *self, const char *id)
{
  for (guint i = 0; i < self->lines->len; i++)
    if (g_str_equal (lw_episode_get_line (self, i)->id, id))
      return (int) i;

  return -1;
}

void
lw_episode_set_line (LwEpisode *self, guint index, LwEpisodeLine *line)
{
  lw_episode_line_unref (self->lines->pdata[index]);
  self->lines->pdata[index] = line;
}

/* Windows keeps these names for devices, whatever suffix follows. */
static gboolean
is_device_name (const char *name)
{
  LwSpan whole = { name, strcspn (name, ".") };
  LwSpan head = { name, 3 };

  if (whole.length == 4 && g_ascii_isdigit (name[3]))
    return lw_span_is (head, "com") || lw_span_is (head, "lpt");

  return lw_span_is (whole, "con") || lw_span_is (whole, "prn") || lw_span_is (whole, "aux")
         || lw_span_is (whole, "nul");
}

/* A dot at the start would hide the file or climb, and Windows drops one, or a space, at the end.
 */
static void
append_safe_name (GString *stem, const char *name)
{
  if (is_device_name (name))
    g_string_append_c (stem, '_');

  for (const char *c = name; *c != '\0'; c++)
    {
      gboolean is_at_edge = c == name || c[1] == '\0';
      gboolean is_unsafe =
        g_ascii_iscntrl (*c) || strchr (is_at_edge ? ":*?\"<>|. " : ":*?\"<>|", *c) != NULL;

      g_string_append_c (stem, is_unsafe ? '_' : *c);
    }
}

char *
lw_episode_dup_file_stem (const char *id)
{
  g_autofree char *valid = g_utf8_make_valid (id, -1);
  g_auto (GStrv) names = g_strsplit_set (valid, "/\\", -1);
  GString *stem = g_string_new (NULL);

  for (char **name = names; *name != NULL; name++)
    {
      if (stem->len > 0 && **name != '\0')
        g_string_append_c (stem, '/');
      append_safe_name (stem, *name);
    }

  if (stem->len == 0)
    g_string_append_c (stem, '_');

  return g_string_free (stem, FALSE);
}

char *
lw_episode_dup_key (const char *id)
{
  g_autofree char *stem = lw_episode_dup_file_stem (id);
  g_autofree char *folded = g_utf8_casefold (stem, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFD);
}
