#include "workspace/lw-line-settings.h"

#include "episode/lw-line-document.h"
#include "model/lw-cast.h"
#include "model/lw-recipe.h"

#define LOOK_OPTION "character"

static const char *const per_line_options[] = { "voice", "start", "end", "neutral-frame", NULL };

/* Whether @option is about one line by nature, as its crop, its voice and its events are. */
static gboolean
is_per_line (const LwOption *option)
{
  return option->stage == LW_STAGE_EVENTS || g_strv_contains (per_line_options, option->name);
}

/* Being set to its initial value is not the same as being left alone. */
static const char *
get_given (const LwSettings *settings, const char *name)
{
  return lw_settings_is_set (settings, name) ? lw_settings_get (settings, name) : NULL;
}

static gboolean
differ (const LwSettings *first, const LwSettings *second, const char *name)
{
  return g_strcmp0 (get_given (first, name), get_given (second, name)) != 0;
}

static void
copy_value (LwSettings *settings, const LwSettings *source, const char *name)
{
  lw_settings_set (settings, name, get_given (source, name), NULL);
}

/* The names of the options that can be shared, and in which two recipes differ. */
static GPtrArray *
list_differences (const LwSettings *first, const LwSettings *second)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < lw_settings_get_n_options (first); i++)
    {
      const LwOption *option = lw_settings_get_option (first, i);

      if (differ (first, second, option->name) && !is_per_line (option))
        g_ptr_array_add (names, (gpointer) option->name);
    }

  return names;
}

static gboolean
look_alike (const LwDocument *first, const LwDocument *second, const char *name)
{
  g_autoptr (LwCastMember) look = lw_document_dup_look (first, name);
  g_autoptr (LwCastMember) other = lw_document_dup_look (second, name);

  return lw_cast_member_equal (look, other);
}

static const char *
get_voice_name (const LwDocument *document, guint index)
{
  return ((const LwVoice *) document->voices->pdata[index])->name;
}

/* @document as it would be with the episode's looks. */
static LwDocument *
dup_with_episode_cast (const LwDocument *document, const LwEpisode *episode)
{
  LwDocument *copy = lw_document_copy (document);

  lw_document_set_cast (copy, episode->cast);
  return copy;
}

char **
lw_line_dup_overrides (const LwEpisodeLine *line)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (LwSettings) recipe =
    line->overrides != NULL || line->resets != NULL || line->cast != NULL ? lw_recipe_new () : NULL;

  for (guint i = 0; recipe != NULL && i < lw_settings_get_n_options (recipe); i++)
    {
      const LwOption *option = lw_settings_get_option (recipe, i);
      gboolean is_set =
        line->overrides != NULL && lw_settings_is_set (line->overrides, option->name);
      gboolean is_reset =
        line->resets != NULL && g_strv_contains ((const char *const *) line->resets, option->name);
      gboolean is_look = line->cast != NULL && g_str_equal (option->name, LOOK_OPTION);

      if ((is_set || is_reset || is_look) && !is_per_line (option))
        g_strv_builder_add (names, option->name);
    }

  return g_strv_builder_end (names);
}

gboolean
lw_line_step_changes_override (const LwEpisode *episode,
                               const LwDocument *before,
                               const LwDocument *after)
{
  g_autoptr (GPtrArray) changed = list_differences (before->recipe, after->recipe);
  g_autoptr (LwDocument) shared = dup_with_episode_cast (before, episode);

  for (guint i = 0; i < before->voices->len; i++)
    if (!look_alike (before, after, get_voice_name (before, i))
        && !look_alike (before, shared, get_voice_name (before, i)))
      return TRUE;

  for (guint i = 0; i < changed->len; i++)
    if (differ (before->recipe, episode->recipe, changed->pdata[i]))
      return TRUE;

  return FALSE;
}

static gboolean
share_settings (LwEpisode *episode, const LwDocument *before, const LwDocument *after)
{
  g_autoptr (GPtrArray) changed = list_differences (before->recipe, after->recipe);

  for (guint i = 0; i < changed->len; i++)
    copy_value (episode->recipe, after->recipe, changed->pdata[i]);

  return changed->len > 0;
}

static gboolean
share_looks (LwEpisode *episode, const LwDocument *before, const LwDocument *after)
{
  gboolean is_shared = FALSE;

  for (guint i = 0; i < after->voices->len; i++)
    {
      const char *name = get_voice_name (after, i);
      g_autoptr (LwCastMember) look = NULL;
      g_autoptr (GPtrArray) old = NULL;

      /* A voice that is renamed to someone in the cast does not bring its own face along. */
      if (look_alike (before, after, name)
          || (lw_document_find_voice (before, name) == NULL
              && lw_cast_find (episode->cast, name) != NULL))
        continue;

      look = lw_document_dup_look (after, name);
      old = episode->cast;
      episode->cast = lw_cast_with_member (old, look);
      is_shared = TRUE;
    }

  return is_shared;
}

gboolean
lw_line_step_share (LwEpisode *episode, const LwDocument *before, const LwDocument *after)
{
  gboolean has_settings = share_settings (episode, before, after);

  return share_looks (episode, before, after) || has_settings;
}

LwEpisodeLine *
lw_line_follow (const LwEpisode *episode, const LwEpisodeLine *line, const LwDocument *document)
{
  g_autoptr (LwDocument) shared = dup_with_episode_cast (document, episode);
  LwEpisodeLine *copy = lw_line_update (episode, line, document);

  g_clear_pointer (&copy->cast, g_ptr_array_unref);
  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwCastMember *member = lw_cast_find (document->cast, get_voice_name (document, i));
      g_autoptr (GPtrArray) old = NULL;

      if (member == NULL || look_alike (document, shared, member->name))
        continue;

      old = copy->cast;
      copy->cast = lw_cast_with_member (old, member);
    }

  return copy;
}

void
lw_line_reset_settings (LwDocument *document, const LwEpisode *episode, const char *option)
{
  g_autoptr (GPtrArray) own = list_differences (document->recipe, episode->recipe);

  for (guint i = 0; i < own->len; i++)
    if (option == NULL || g_str_equal (option, own->pdata[i]))
      copy_value (document->recipe, episode->recipe, own->pdata[i]);

  if (option == NULL || g_str_equal (option, LOOK_OPTION))
    {
      lw_document_set_cast (document, episode->cast);
      lw_line_cast_voices (document);
    }
}

void
lw_line_cast_voices (LwDocument *document)
{
  for (guint i = 0; i < document->voices->len; i++)
    {
      g_autoptr (LwCastMember) look = lw_document_dup_look (document, get_voice_name (document, i));

      if (lw_cast_find (document->cast, look->name) == NULL)
        lw_document_set_member (document, look);
    }
}

typedef struct
{
  const LwDocument *present;
  const LwDocument *wanted;
} Change;

/* A step in which a value was another than it is now keeps its own. */
static LwDocument *
carry_change (const LwDocument *step, gpointer data)
{
  const Change *change = data;
  const GPtrArray *cast = change->wanted->cast;
  g_autoptr (GPtrArray) names = list_differences (change->present->recipe, change->wanted->recipe);
  LwDocument *document = lw_document_copy (step);

  for (guint i = 0; i < names->len; i++)
    if (!differ (step->recipe, change->present->recipe, names->pdata[i]))
      copy_value (document->recipe, change->wanted->recipe, names->pdata[i]);

  for (guint i = 0; cast != NULL && i < cast->len; i++)
    if (look_alike (step, change->present, ((const LwCastMember *) cast->pdata[i])->name))
      lw_document_set_member (document, cast->pdata[i]);

  return document;
}

static gboolean
is_behind (const Change *change)
{
  const GPtrArray *cast = change->wanted->cast;

  for (guint i = 0; cast != NULL && i < cast->len; i++)
    if (!look_alike (change->present, change->wanted,
                     ((const LwCastMember *) cast->pdata[i])->name))
      return TRUE;

  return !lw_settings_equal (change->present->recipe, change->wanted->recipe);
}

void
lw_line_catch_up (LwHistory *history, const LwEpisode *episode, const LwEpisodeLine *line)
{
  g_autoptr (LwDocument) present = lw_document_ref (lw_history_get_document (history));
  g_autoptr (LwEpisodeLine) plain = lw_episode_line_copy (line);
  g_autoptr (LwDocument) wanted = NULL;
  Change change = { present };

  /* Only settings and looks are wanted, and an expression would have its library read. */
  g_clear_pointer (&plain->expression, g_free);
  wanted = lw_line_apply_settings (&(LwLineRequest){ episode, plain, present }, NULL);
  change.wanted = wanted;

  if (is_behind (&change))
    lw_history_map (history, carry_change, &change);
}
