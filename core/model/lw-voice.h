#pragma once

#include "model/lw-ranges.h"
#include "model/lw-vocabulary.h"

/* For files that name no speaker. It is written into files, so it is not translated. */
#define LW_FIRST_VOICE_NAME "Voice 1"

typedef struct
{
  double start;
  double end;
  const char *shape; /* interned, so equal shapes are equal pointers */
} LwCue;

/* A phrase, word or phoneme as the file had it. A phrase's children are a run of the voice's
 * words, and a word's are a run of its phonemes. */
typedef struct
{
  char *text;
  char *tags; /* Papagayo-NG's, as a JSON array, or %NULL */
  double start;
  double end;
  guint first_child;
  guint n_children;
} LwScriptItem;

typedef enum
{
  LW_SCRIPT_PHRASES,
  LW_SCRIPT_WORDS,
  LW_SCRIPT_PHONEMES,
  LW_N_SCRIPT_LEVELS,
} LwScriptLevel;

/* One speaker. Its cues run from 0 to its duration with no gaps, and no two neighbours are equal.
 * Read-only once shared. */
typedef struct
{
  char *name;
  char *text;
  LwVocabulary vocabulary;
  const char *rest;                   /* the interned shape that fills gaps */
  GArray *cues;                       /* of LwCue */
  GArray *script[LW_N_SCRIPT_LEVELS]; /* of LwScriptItem; empty if the file had no words */
  GHashTable *spellings; /* from a shape to the file's own letter case, where that differed */
  LwRanges *locks;       /* edited or locked by the user, so analysing the sound leaves them */
  LwRanges *doubts;      /* where that analysis was unsure */
} LwVoice;

/* A voice is built by adding events in file order, then finished. */
LwVoice *lw_voice_new (const char *name, const char *rest);

/* A voice with the name, words, locks and vocabulary of @other, and no cues yet. */
LwVoice *lw_voice_new_like (const LwVoice *other);

/* The same with its cues too, to be changed before it is shared. */
LwVoice *lw_voice_copy (const LwVoice *other);
LwVoice *lw_voice_ref (const LwVoice *self);
void lw_voice_unref (LwVoice *self);

/* Shows @shape from @time on, in place of any earlier event at or after that time. Returns
 * whether that cost a shape other than the rest. */
gboolean lw_voice_add_event (LwVoice *self, double time, const char *shape);

/* Appends @item, taking its strings, as the last child of the last item one level up. */
void lw_voice_add_script_item (LwVoice *self, LwScriptLevel level, LwScriptItem item);

/* Makes the text of the phrases, one on each line. */
void lw_voice_set_text_from_phrases (LwVoice *self);

/* Renames the rest shape, in the events so far too. */
void lw_voice_set_rest (LwVoice *self, const char *rest);

/* The vocabulary that the events so far are most likely written in. */
LwVocabulary lw_voice_infer_vocabulary (const LwVoice *self, LwVocabulary preferred);

/* Turns the events into cues that cover 0 to @duration, spelled as @vocabulary spells them. */
void lw_voice_finish (LwVoice *self, LwVocabulary vocabulary, double duration);

double lw_voice_get_duration (const LwVoice *self);

/* Whether any cue is not a rest. */
gboolean lw_voice_speaks (const LwVoice *self);

/* The index of the cue at @time, or of the nearest one. The voice must have cues. */
guint lw_voice_find_cue (const LwVoice *self, double time);

static inline const LwCue *
lw_voice_get_cue (const LwVoice *self, guint index)
{
  return &g_array_index (self->cues, LwCue, index);
}

static inline const LwScriptItem *
lw_voice_get_script_item (const LwVoice *self, LwScriptLevel level, guint index)
{
  return &g_array_index (self->script[level], LwScriptItem, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwVoice, lw_voice_unref)
