#include "files/lw-project-ledger.h"

struct LwProjectLedger
{
  GMutex mutex;
  GHashTable *entries; /* from a project's path to its LwLedgerEntry */
};

void
lw_ledger_entry_clear (LwLedgerEntry *self)
{
  g_clear_pointer (&self->document, lw_document_unref);
}

static void
entry_free (gpointer data)
{
  lw_ledger_entry_clear (data);
  g_free (data);
}

LwProjectLedger *
lw_project_ledger_new (void)
{
  LwProjectLedger *self = g_atomic_rc_box_new (LwProjectLedger);

  g_mutex_init (&self->mutex);
  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, entry_free);

  return self;
}

LwProjectLedger *
lw_project_ledger_ref (LwProjectLedger *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_ledger (gpointer data)
{
  LwProjectLedger *self = data;

  g_mutex_clear (&self->mutex);
  g_hash_table_unref (self->entries);
}

void
lw_project_ledger_unref (LwProjectLedger *self)
{
  g_atomic_rc_box_release_full (self, clear_ledger);
}

void
lw_project_ledger_record (LwProjectLedger *self,
                          const char *path,
                          const LwFileVersion *version,
                          const LwDocument *document)
{
  LwLedgerEntry *entry = g_new (LwLedgerEntry, 1);

  *entry = (LwLedgerEntry){ *version, document != NULL ? lw_document_ref (document) : NULL };
  g_mutex_lock (&self->mutex);
  g_hash_table_insert (self->entries, g_strdup (path), entry);
  g_mutex_unlock (&self->mutex);
}

gboolean
lw_project_ledger_look_up (LwProjectLedger *self, const char *path, LwLedgerEntry *copy)
{
  const LwLedgerEntry *entry;

  g_mutex_lock (&self->mutex);
  entry = g_hash_table_lookup (self->entries, path);
  if (entry != NULL)
    *copy = (LwLedgerEntry){ entry->version,
                             entry->document != NULL ? lw_document_ref (entry->document) : NULL };
  g_mutex_unlock (&self->mutex);

  return entry != NULL;
}
