#include "files/lw-drafts.h"

struct _LwDrafts
{
  GObject parent_instance;

  GHashTable *postponed; /* a set of ids */
};

G_DEFINE_FINAL_TYPE (LwDrafts, lw_drafts, G_TYPE_OBJECT)

GPtrArray *
lw_drafts_claim_offered (LwDrafts *self)
{
  GPtrArray *drafts = lw_draft_claim_all ();

  for (guint i = drafts->len; i-- > 0;)
    if (g_hash_table_contains (self->postponed, ((const LwDraft *) drafts->pdata[i])->id))
      g_ptr_array_remove_index (drafts, i);

  return drafts;
}

void
lw_drafts_refresh (LwDrafts *self)
{
  g_signal_emit_by_name (self, "changed");
}

static GPtrArray *
claim (LwDrafts *self, const char *id)
{
  LwDraft *draft = id != NULL ? lw_draft_claim (id) : NULL;
  GPtrArray *drafts = id != NULL ? g_ptr_array_new () : lw_drafts_claim_offered (self);

  if (draft != NULL)
    g_ptr_array_add (drafts, draft);

  return drafts;
}

void
lw_drafts_postpone (LwDrafts *self, const char *id)
{
  g_autoptr (GPtrArray) drafts = claim (self, id);

  while (drafts->len > 0)
    {
      g_autoptr (LwDraft) draft = g_ptr_array_steal_index_fast (drafts, 0);

      g_hash_table_add (self->postponed, g_strdup (draft->id));
    }

  lw_drafts_refresh (self);
}

gboolean
lw_drafts_discard (LwDrafts *self, const char *id)
{
  g_autoptr (GPtrArray) drafts = claim (self, id);
  gboolean is_found = id == NULL || drafts->len > 0;

  while (drafts->len > 0)
    lw_draft_remove (g_ptr_array_steal_index_fast (drafts, 0));

  lw_drafts_refresh (self);
  return is_found;
}

static void
lw_drafts_finalize (GObject *object)
{
  LwDrafts *self = LW_DRAFTS (object);

  g_hash_table_unref (self->postponed);

  G_OBJECT_CLASS (lw_drafts_parent_class)->finalize (object);
}

static void
lw_drafts_class_init (LwDraftsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_drafts_finalize;

  g_signal_new ("changed", LW_TYPE_DRAFTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_drafts_init (LwDrafts *self)
{
  self->postponed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

LwDrafts *
lw_drafts_new (void)
{
  return g_object_new (LW_TYPE_DRAFTS, NULL);
}
