#include "audio/transcript/lw-transcript.h"

#include "audio/transcript/lw-language-guess.h"
#include "audio/transcript/lw-plain-word.h"
#include "audio/transcript/lw-pronounce.h"
#include "audio/transcript/lw-unspoken.h"
#include "audio/transcript/lw-word-splitter.h"
#include "io/lw-span.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-speaker-name.h"
#include "model/lw-voice.h"

typedef struct
{
  LwTranscript *transcript;
  LwSpeaker speaker;
  guint offset; /* of the next word */
  LwNameList *unread;
} Reader;

static void
clear_word (gpointer data)
{
  LwTranscriptWord *word = data;

  g_free (word->text);
  g_strfreev (word->pronunciations);
}

void
lw_transcript_free (LwTranscript *self)
{
  g_array_unref (self->words);
  g_strfreev (self->guessed);
  g_ptr_array_unref (self->speakers);
  g_free (self);
}

static void
end_line (Reader *self)
{
  GArray *words = self->transcript->words;

  if (words->len > 0)
    g_array_index (words, LwTranscriptWord, words->len - 1).ends_line = TRUE;
}

static gboolean
read_word (Reader *self, const LwWrittenWord *written, GError **error)
{
  LwTranscriptWord word = { .offset = self->offset };
  g_auto (GStrv) ways = lw_pronounce (&self->speaker, written->spoken, &word.is_guessed, error);

  if (ways == NULL)
    return FALSE;

  if (ways[0] != NULL)
    {
      word.text = g_strdup (written->written);
      word.pronunciations = g_steal_pointer (&ways);
      g_array_append_val (self->transcript->words, word);
    }
  else if (lw_is_word (written->spoken))
    lw_name_list_add (self->unread, lw_span_excerpt (lw_span (written->written)).text);

  self->offset += strlen (written->written);
  return TRUE;
}

static gboolean
read_run (Reader *self, LwSpan span, GError **error)
{
  const LwSpeaker *speaker = &self->speaker;
  g_autofree char *run = g_strndup (span.data, span.length);
  g_autoptr (GArray) words =
    lw_split_run (run, speaker->language, speaker->lexicon, speaker->cancellable, error);

  if (words == NULL || g_cancellable_set_error_if_cancelled (speaker->cancellable, error))
    return FALSE;

  for (guint i = 0; i < words->len; i++)
    if (!read_word (self, &g_array_index (words, LwWrittenWord, i), error))
      return FALSE;

  if (lw_ends_sentence (run))
    end_line (self);

  return TRUE;
}

static gboolean
read_text (Reader *self, const char *text, GError **error)
{
  const char *start = text;

  for (gsize length; *text != '\0'; text += length)
    {
      gboolean is_blank;

      self->offset = text - start;
      length = lw_measure_run (text, &is_blank);
      if (!is_blank && !read_run (self, (LwSpan){ text, length }, error))
        return FALSE;

      if (*text == '\n' || *text == '\r')
        end_line (self);
    }

  end_line (self);
  return TRUE;
}

static char **
list_guessed (const LwTranscript *self, LwNotes *notes)
{
  g_autoptr (GStrvBuilder) distinct = g_strv_builder_new ();
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < self->words->len; i++)
    if (lw_transcript_get_word (self, i)->is_guessed)
      {
        g_autofree char *word = lw_plain_word (lw_transcript_get_word (self, i)->text);
        guint count = names.count;

        lw_name_list_add (&names, word);
        if (names.count > count)
          g_strv_builder_add (distinct, word);
      }

  if (names.count > 0)
    lw_notes_add_for (
      notes, "dictionary",
      P_ ("the pronunciation of %s is a guess; a dictionary of your own can give it",
          "the pronunciations of %s are guesses; a dictionary of your own can give them",
          names.count),
      lw_name_list_finish (&names));

  return g_strv_builder_end (distinct);
}

static char *
dup_spoken_text (const char *text, GArray *labels, LwNotes *notes)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  char *spoken = lw_text_dup_plain (valid + (g_str_has_prefix (valid, "\ufeff") ? 3 : 0));

  lw_unspoken_blank (spoken, LW_TEXT_SCRIPT, labels, notes);
  return spoken;
}

static LwTranscript *
read_transcript (const char *text, LwSpeaker speaker, LwNotes *notes, GError **error)
{
  g_autoptr (LwTranscript) self = g_new0 (LwTranscript, 1);
  g_auto (LwNameList) unread = { 0 };

  self->language = speaker.language;
  self->speakers = g_ptr_array_new ();
  self->words = g_array_new (FALSE, FALSE, sizeof (LwTranscriptWord));
  g_array_set_clear_func (self->words, clear_word);

  if (!read_text (&(Reader){ self, speaker, .unread = &unread }, text, error))
    return NULL;

  if (unread.count > 0)
    lw_notes_add_for (notes, "dictionary", _ ("words that cannot be pronounced are left out: %s"),
                      lw_name_list_finish (&unread));
  self->guessed = list_guessed (self, notes);

  return g_steal_pointer (&self);
}

/* @numbers has each speaker's place, counted from 1. */
static guint
ensure_speaker (LwTranscript *self, GHashTable *numbers, const char *name)
{
  g_autofree char *key = lw_speaker_dup_key (name);

  if (!g_hash_table_contains (numbers, key))
    {
      g_ptr_array_add (self->speakers, (gpointer) name);
      g_hash_table_insert (numbers, g_strdup (key), GUINT_TO_POINTER (self->speakers->len));
    }

  return GPOINTER_TO_UINT (g_hash_table_lookup (numbers, key)) - 1;
}

void
lw_transcript_set_speakers (LwTranscript *self, const GArray *labels, const char *const *names)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *labelled = g_intern_static_string (LW_FIRST_VOICE_NAME);
  guint next = 0;

  for (guint i = 0; i < self->words->len; i++)
    {
      LwTranscriptWord *word = &g_array_index (self->words, LwTranscriptWord, i);

      for (;
           next < labels->len && g_array_index (labels, LwSpeakerLabel, next).offset < word->offset;
           next++)
        labelled = g_array_index (labels, LwSpeakerLabel, next).name;

      word->speaker =
        ensure_speaker (self, numbers, names != NULL && names[i] != NULL ? names[i] : labelled);
    }
}

gboolean
lw_transcript_check_size (gsize n_bytes, GError **error)
{
  return n_bytes <= LW_MAX_TRANSCRIPT_BYTES
         || lw_fail (error, LW_ERROR_LIMIT, _ ("the transcript is over the limit of 1 MB"));
}

LwTranscript *
lw_transcript_new_spoken (const char *spoken,
                          const char *language,
                          const char *dictionary,
                          LwNotes *notes,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (LwLexicon) lexicon = NULL;

  if (dictionary != NULL && (lexicon = lw_lexicon_load (dictionary, notes, error)) == NULL)
    return NULL;

  language = lw_language_choose (spoken, language, notes);
  return read_transcript (spoken, (LwSpeaker){ language, lexicon, cancellable }, notes, error);
}

LwTranscript *
lw_transcript_new (const char *text,
                   const char *language,
                   const char *dictionary,
                   LwNotes *notes,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (LwSpeakerLabel));
  g_autoptr (LwTranscript) self = NULL;
  g_autofree char *spoken = NULL;

  if (!lw_transcript_check_size (strlen (text), error))
    return NULL;

  spoken = dup_spoken_text (text, labels, notes);
  self = lw_transcript_new_spoken (spoken, language, dictionary, notes, cancellable, error);
  if (self == NULL)
    return NULL;

  lw_transcript_set_speakers (self, labels, NULL);
  if (self->speakers->len > LW_MAX_CHANNELS)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_LIMIT,
                   _ ("the transcript has more speakers than the limit of %d"), LW_MAX_CHANNELS);
      return NULL;
    }

  return g_steal_pointer (&self);
}
