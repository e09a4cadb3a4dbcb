#pragma once

#include "model/lw-document.h"

/* Carries a change of files into a document that may have been edited by hand.
 *
 * The files combined into @before, which was edited into @present; now they combine into @after.
 * The voices, curves, events and expressions that were read anew are taken from @after. All else
 * stays as in
 * @present, as do its recipe, mouths and sound link. @replaces_edits says whether that cost any
 * hand edit. */
LwDocument *lw_document_revise (const LwDocument *present,
                                const LwDocument *before,
                                const LwDocument *after,
                                gboolean *replaces_edits);
