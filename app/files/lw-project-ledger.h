#pragma once

#include "files/lw-file-version.h"
#include "model/lw-document.h"

/* What each project of an episode held when it was last read or written, so that a save can skip
 * what is there already and spare another program's work. Any thread may use it. */
typedef struct LwProjectLedger LwProjectLedger;

typedef struct
{
  LwFileVersion version;
  LwDocument *document; /* that was written there; %NULL if the project was only read */
} LwLedgerEntry;

LwProjectLedger *lw_project_ledger_new (void);
LwProjectLedger *lw_project_ledger_ref (LwProjectLedger *self);
void lw_project_ledger_unref (LwProjectLedger *self);

/* @document is nullable. */
void lw_project_ledger_record (LwProjectLedger *self,
                               const char *path,
                               const LwFileVersion *version,
                               const LwDocument *document);

/* Fills in @copy, if the project is known. */
gboolean lw_project_ledger_look_up (LwProjectLedger *self, const char *path, LwLedgerEntry *copy);
void lw_ledger_entry_clear (LwLedgerEntry *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwLedgerEntry, lw_ledger_entry_clear)
