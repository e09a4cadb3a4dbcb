#include "character/lw-cast.h"

#include "face/lw-shape-finder.h"
#include "lw-task.h"
#include "model/lw-i18n.h"

#define KEY "lw-cast"

struct _LwCast
{
  GObject parent_instance;

  LwSession *session; /* weak */
  char *path;         /* the recipe's, when last seen */
  LwCharacterAsset *figure;

  LwCharacterMatch *match;
  char *problem;
  GCancellable *loading;

  GCancellable *choosing;
  LwCharacterAsset *chosen; /* waits for a document */
};

G_DEFINE_FINAL_TYPE (LwCast, lw_cast, G_TYPE_OBJECT)

static void
stop (GCancellable **work)
{
  g_cancellable_cancel (*work);
  g_clear_object (work);
}

static void
load_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  LwCharacterAsset *figure = lw_character_asset_load (path, cancellable, &error);

  if (figure != NULL)
    g_task_return_pointer (task, figure, (GDestroyNotify) lw_character_asset_unref);
  else
    g_task_return_error (task, error);
}

static void
load (LwCast *self, GCancellable **work, const char *path, GAsyncReadyCallback on_done)
{
  g_autoptr (GTask) task = NULL;

  stop (work);
  *work = g_cancellable_new ();
  task = lw_task_new (self, *work, on_done);
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, load_thread);
}

/* Returns %FALSE if @result is stale. */
static gboolean
finish (LwCast *self, GCancellable **work, GAsyncResult *result)
{
  if (self->session == NULL || g_task_get_cancellable (G_TASK (result)) != *work)
    return FALSE;

  g_clear_object (work);
  return TRUE;
}

static void
update_match (LwCast *self)
{
  const LwTrack *track = lw_session_get_lane_track (self->session);

  g_clear_pointer (&self->match, lw_character_match_free);
  if (self->figure != NULL && track != NULL)
    self->match = lw_character_match_new (self->figure->character, track->channels,
                                          lw_session_get_document (self->session)->recipe);

  g_signal_emit_by_name (self, "matched");
}

/* Takes @figure. */
static void
show (LwCast *self, const char *path, LwCharacterAsset *figure, const char *problem)
{
  g_autoptr (LwCharacterAsset) old = self->figure;
  g_autofree char *old_path = self->path;

  self->path = g_strdup (path);
  self->figure = figure;
  lw_session_set_character (self->session, figure != NULL ? figure->character : NULL);
  g_free (self->problem);
  self->problem = g_strdup (problem);

  g_clear_pointer (&self->match, lw_character_match_free);
  g_signal_emit_by_name (self, "changed");
  update_match (self);
}

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  LwCast *self = LW_CAST (object);
  g_autoptr (GError) error = NULL;
  LwCharacterAsset *figure;

  if (!finish (self, &self->loading, result))
    return;

  figure = g_task_propagate_pointer (G_TASK (result), &error);
  show (self, self->path, figure, error != NULL ? error->message : NULL);
}

static void
follow_recipe (LwCast *self)
{
  const LwDocument *document = lw_session_get_document (self->session);
  const char *path = document != NULL ? lw_settings_get (document->recipe, "character") : NULL;

  if (g_strcmp0 (path, self->path) == 0)
    return;

  stop (&self->loading);
  if (path != NULL)
    load (self, &self->loading, path, on_loaded);
  show (self, path, NULL, NULL);
}

/* A model of the same name was only moved. Another keeps the corrections that it has shapes for. */
static void
carry_corrections (LwSettings *recipe, const LwCharacter *character)
{
  g_autoptr (LwShapeFinder) finder = lw_shape_finder_new (character);
  g_autoptr (GHashTable) pairs = lw_settings_dup_pairs (recipe, "character-map");
  g_autofree char *old_name = g_path_get_basename (lw_settings_get (recipe, "character"));
  g_autofree char *name = g_path_get_basename (character->path);
  g_autofree char *text = NULL;
  GHashTableIter iter;
  gpointer shape;

  g_hash_table_iter_init (&iter, pairs);
  while (!g_str_equal (name, old_name) && g_hash_table_iter_next (&iter, NULL, &shape))
    {
      g_autoptr (GArray) found = lw_shape_finder_find_named (finder, shape);

      if (found->len == 0)
        g_hash_table_iter_remove (&iter);
    }

  text = lw_option_join_pairs (pairs);
  lw_settings_set (recipe, "character-map", text, NULL);
}

static void
use_chosen (LwCast *self)
{
  g_autoptr (LwDocument) document = NULL;
  const LwCharacter *character;

  if (self->chosen == NULL || lw_session_get_document (self->session) == NULL
      || lw_session_is_busy (self->session))
    return;

  character = self->chosen->character;
  document = lw_document_copy (lw_session_get_document (self->session));
  if (lw_settings_is_set (document->recipe, "character"))
    carry_corrections (document->recipe, character);
  else
    lw_settings_set (document->recipe, "character-map", NULL, NULL);
  lw_settings_set (document->recipe, "character", character->path, NULL);

  /* The model picks the rig, unless the user has made a mapping of their own. */
  if (lw_settings_is_set (document->recipe, "retarget")
      && lw_rig_get_preset (lw_settings_get (document->recipe, "retarget"), LW_MODEL_NATURAL)
           != NULL)
    lw_settings_set (document->recipe, "retarget", NULL, NULL);

  stop (&self->loading);
  show (self, character->path, g_steal_pointer (&self->chosen), NULL);
  lw_session_edit (self->session, document, _ ("Use a Character"), NULL);
}

static void
on_chosen (GObject *object, GAsyncResult *result, gpointer data)
{
  LwCast *self = LW_CAST (object);
  g_autoptr (GError) error = NULL;

  if (!finish (self, &self->choosing, result))
    return;

  g_clear_pointer (&self->chosen, lw_character_asset_unref);
  self->chosen = g_task_propagate_pointer (G_TASK (result), &error);
  g_signal_emit_by_name (self, "changed");

  if (error != NULL)
    g_signal_emit_by_name (self->session, "failed", _ ("Could Not Use the Character"),
                           error->message);
  else if (lw_session_get_document (self->session) == NULL && !lw_session_is_busy (self->session))
    g_signal_emit_by_name (self->session, "hinted",
                           _ ("The character is ready. Now drop cues, a capture or a sound"));
  use_chosen (self);
}

static void
use_chosen_idle (gpointer data)
{
  g_autoptr (LwCast) self = data;

  if (self->session != NULL)
    use_chosen (self);
}

/* The session is in the middle of taking in its files when it says so. */
static void
on_busy_changed (LwCast *self)
{
  if (self->chosen != NULL)
    g_idle_add_once (use_chosen_idle, g_object_ref (self));
}

void
lw_cast_choose (LwCast *self, const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  load (self, &self->choosing, absolute, on_chosen);
  g_signal_emit_by_name (self, "changed");
}

gboolean
lw_cast_is_loading (LwCast *self)
{
  return self->loading != NULL || self->choosing != NULL;
}

LwCharacterAsset *
lw_cast_get_figure (LwCast *self)
{
  return self->figure;
}

const LwCharacterMatch *
lw_cast_get_match (LwCast *self)
{
  return self->match;
}

const char *
lw_cast_get_problem (LwCast *self)
{
  return self->problem;
}

static void
lw_cast_finalize (GObject *object)
{
  LwCast *self = LW_CAST (object);

  g_clear_weak_pointer (&self->session);
  g_clear_object (&self->loading);
  g_clear_object (&self->choosing);
  g_clear_pointer (&self->match, lw_character_match_free);

  g_clear_pointer (&self->figure, lw_character_asset_unref);
  g_clear_pointer (&self->chosen, lw_character_asset_unref);
  g_free (self->path);
  g_free (self->problem);

  G_OBJECT_CLASS (lw_cast_parent_class)->finalize (object);
}

static void
lw_cast_class_init (LwCastClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_cast_finalize;
  g_signal_new ("changed", LW_TYPE_CAST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("matched", LW_TYPE_CAST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_cast_init (LwCast *self)
{
}

LwCast *
lw_cast_get (LwSession *session)
{
  LwCast *self = g_object_get_data (G_OBJECT (session), KEY);

  if (self != NULL)
    return self;

  self = g_object_new (LW_TYPE_CAST, NULL);
  g_set_weak_pointer (&self->session, session);
  g_object_set_data_full (G_OBJECT (session), KEY, self, g_object_unref);
  g_signal_connect_object (session, "changed", G_CALLBACK (follow_recipe), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "baked", G_CALLBACK (update_match), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::busy", G_CALLBACK (on_busy_changed), self,
                           G_CONNECT_SWAPPED);

  return self;
}
