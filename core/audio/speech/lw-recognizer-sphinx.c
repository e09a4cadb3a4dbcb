#include "audio/speech/lw-recognizer.h"

#include "audio/speech/lw-recognizer-grammar.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#include <math.h>
#include <pocketsphinx.h>
#include <samplerate.h>
#include <sphinxbase/err.h>
#include <string.h>

#define ACOUSTIC_MODEL "en-us"
#define DICTIONARY "cmudict-en-us.dict"
#define WORD_MODEL "en-us.lm.bin"
#define PHONE_MODEL "en-us-phone.lm.bin"

#define RATE 16000
#define FRAME_RATE 100.0

/* A frame's analysis window is 26 ms, and it stands for the 10 ms in the middle. */
#define FRAME_DELAY 0.008

/* Every sound is normalised and dithered, since the model was never trained on digital silence. */
#define PEAK 16000
#define HISS 8

#define NARROW_BEAM 1e-25
#define WIDE_BEAM 1e-60

struct LwRecognizer
{
  ps_decoder_t *sketcher;
  ps_decoder_t *aligner;
  ps_decoder_t *phones; /* these two are made when they are first needed */
  ps_decoder_t *words;
  gint16 *samples; /* at RATE */
  gsize n_samples;
  LwRange range;
};

/* These last as long as the process. The lock also keeps two decoders from being made at once,
 * which writes to the library's globals. */
G_LOCK_DEFINE_STATIC (shared);
static GQueue idle_recognizers;
static GHashTable *dictionary;

static const char *
get_model_folder (void)
{
  const char *folder = g_getenv ("LIPWRIGHT_SPEECH_MODEL");

  return folder != NULL && *folder != '\0' ? folder : LW_SPEECH_MODEL;
}

static char *
dup_model_path (const char *name)
{
  return g_build_filename (get_model_folder (), name, NULL);
}

/* The library ends the process over some files that are not what their names say. */
static gboolean
check_model_file (const char *name, gsize offset, const char *mark, GError **error)
{
  g_autofree char *path = dup_model_path (name);
  g_autofree char *shown = g_filename_display_name (path);
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);

  if (file == NULL)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("the speech model (pocketsphinx-en-us) is missing: cannot read “%s”"),
                    shown);
  if (g_mapped_file_get_length (file) <= offset + strlen (mark)
      || memcmp (g_mapped_file_get_contents (file) + offset, mark, strlen (mark)) != 0)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("the speech model’s file “%s” is damaged"),
                    shown);

  return TRUE;
}

gboolean
lw_recognizer_check (GError **error)
{
  static const struct
  {
    const char *name;
    const char *mark;
    gsize offset;
  } files[] = {
    { ACOUSTIC_MODEL "/feat.params", "-" },
    { ACOUSTIC_MODEL "/mdef", "BMDF" },
    { ACOUSTIC_MODEL "/means", "s3\n" },
    { ACOUSTIC_MODEL "/noisedict", "" },
    { ACOUSTIC_MODEL "/sendump", "BEGIN FILE FORMAT", 4 },
    { ACOUSTIC_MODEL "/transition_matrices", "s3\n" },
    { ACOUSTIC_MODEL "/variances", "s3\n" },
    { DICTIONARY, "" },
    { PHONE_MODEL, "Trie Language Model" },
    { WORD_MODEL, "Trie Language Model" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    if (!check_model_file (files[i].name, files[i].offset, files[i].mark, error))
      return FALSE;

  return TRUE;
}

static gpointer
fail_to_load (GError **error)
{
  g_autofree char *shown = g_filename_display_name (get_model_folder ());

  g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
               _ ("the speech model in “%s” cannot be loaded"), shown);
  return NULL;
}

/* The decoder would take several times as long to read it. */
static GHashTable *
load_dictionary (GError **error)
{
  g_autofree char *path = dup_model_path (DICTIONARY);
  GHashTable *table;
  char *text, *rest;

  if (!g_file_get_contents (path, &text, NULL, error))
    return NULL;

  /* The entries point into the text. */
  table = g_hash_table_new (g_str_hash, g_str_equal);
  for (char *line = strtok_r (text, "\r\n", &rest); line != NULL;
       line = strtok_r (NULL, "\r\n", &rest))
    {
      char *space = strpbrk (line, " \t");

      if (space != NULL)
        {
          *space = '\0';
          g_hash_table_insert (table, line, space + 1);
        }
    }

  return table;
}

char *
lw_recognizer_look_up (const char *word, gpointer recognizer)
{
  return g_strdup (g_hash_table_lookup (dictionary, word));
}

/* Takes over @config. */
static ps_decoder_t *
new_decoder (cmd_ln_t *config)
{
  g_autofree char *path = dup_model_path (ACOUSTIC_MODEL);
  ps_decoder_t *decoder;

  cmd_ln_set_str_r (config, "-hmm", path);
  cmd_ln_set_boolean_r (config, "-remove_silence", FALSE);
  decoder = ps_init (config);
  cmd_ln_free_r (config);

  return decoder;
}

/* A search reads these as it is made. */
static void
set_weights (ps_decoder_t *decoder, double beam, double insertion_chance)
{
  cmd_ln_t *config = ps_get_config (decoder);

  cmd_ln_set_float_r (config, "-beam", beam);
  cmd_ln_set_float_r (config, "-pbeam", beam);
  cmd_ln_set_float_r (config, "-wbeam", beam);
  cmd_ln_set_float_r (config, "-wip", insertion_chance);
}

static void
add_free_search (ps_decoder_t *decoder)
{
  set_weights (decoder, 1e-20, 1e-3);
  ps_set_allphone (decoder, "free", NULL);
  ps_set_search (decoder, "free");
}

/* Nearly all of a decoder's time goes into finding each phone's best Gaussians. This one keeps only
 * the top two, and looks for them in one of every @period frames. */
static ps_decoder_t *
new_quick_decoder (const char *period)
{
  return new_decoder (cmd_ln_init (NULL, ps_args (), TRUE, "-ds", period, "-topn", "2",
                                   "-allphone_ci", "yes", "-bestpath", "no", "-fsgusefiller", "no",
                                   "-fsgusealtpron", "no", "-pl_window", "0", "-lw", "1", NULL));
}

static ps_decoder_t *
new_sketcher (void)
{
  ps_decoder_t *decoder = new_quick_decoder ("3");

  if (decoder != NULL)
    add_free_search (decoder);

  return decoder;
}

static ps_decoder_t *
new_aligner (void)
{
  ps_decoder_t *decoder = new_quick_decoder ("2");

  if (decoder == NULL)
    return NULL;

  lw_grammar_add_phones (decoder);
  add_free_search (decoder);

  return decoder;
}

static ps_decoder_t *
new_phone_decoder (void)
{
  g_autofree char *model = dup_model_path (PHONE_MODEL);

  return new_decoder (cmd_ln_init (NULL, ps_args (), TRUE, "-allphone", model, "-allphone_ci",
                                   "yes", "-lw", "0.8", "-beam", "1e-20", "-pbeam", "1e-20",
                                   "-pl_window", "0", NULL));
}

static ps_decoder_t *
new_word_decoder (void)
{
  g_autofree char *words = dup_model_path (DICTIONARY);
  g_autofree char *model = dup_model_path (WORD_MODEL);

  return new_decoder (cmd_ln_init (NULL, ps_args (), TRUE, "-dict", words, "-lm", model, "-fwdflat",
                                   "no", "-maxhmmpf", "2000", "-maxwpf", "10", NULL));
}

/* The caller holds the lock. */
static LwRecognizer *
new_recognizer (GError **error)
{
  LwRecognizer self = { 0 };

  err_set_logfp (NULL);
  if (dictionary == NULL && (dictionary = load_dictionary (error)) == NULL)
    return NULL;
  if ((self.sketcher = new_sketcher ()) == NULL || (self.aligner = new_aligner ()) == NULL)
    {
      ps_free (self.sketcher);
      return fail_to_load (error);
    }

  return g_memdup2 (&self, sizeof self);
}

static void
condition (const float *in, gint16 *out, gsize n_samples)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  float peak = 1;

  for (gsize i = 0; i < n_samples; i++)
    peak = MAX (peak, fabsf (in[i]));
  for (gsize i = 0; i < n_samples; i++)
    out[i] = lrintf (in[i] * PEAK / peak) + g_rand_int_range (rand, -HISS, HISS + 1);
}

static void
decode (ps_decoder_t *decoder, const gint16 *samples, gsize n_samples)
{
  /* A new stream resets the noise estimate, and cepstral mean normalisation of a whole utterance
   * depends on it alone. */
  ps_start_stream (decoder);
  ps_start_utt (decoder);
  ps_process_raw (decoder, samples, n_samples, FALSE, TRUE);
  ps_end_utt (decoder);
}

/* A decoder breaks ties by the Gaussians that scored best last, so it decodes the same input before
 * every request. */
static void
forget (ps_decoder_t *decoder)
{
  static const float silence[RATE / 10];
  gint16 hiss[G_N_ELEMENTS (silence)];

  if (decoder == NULL)
    return;

  condition (silence, hiss, G_N_ELEMENTS (hiss));
  decode (decoder, hiss, G_N_ELEMENTS (hiss));
}

LwRecognizer *
lw_recognizer_acquire (GError **error)
{
  LwRecognizer *self;

  if (!lw_recognizer_check (error))
    return NULL;

  G_LOCK (shared);
  self = g_queue_pop_head (&idle_recognizers);
  if (self == NULL)
    self = new_recognizer (error);
  G_UNLOCK (shared);

  if (self == NULL)
    return NULL;

  ps_set_search (self->aligner, "free");
  forget (self->sketcher);
  forget (self->aligner);
  forget (self->phones);
  forget (self->words);

  return self;
}

void
lw_recognizer_release (LwRecognizer *self)
{
  G_LOCK (shared);
  g_queue_push_head (&idle_recognizers, self);
  G_UNLOCK (shared);
}

void
lw_recognizer_select (LwRecognizer *self, const LwSound *sound, LwRange range)
{
  gint64 first =
    CLAMP (llround (range.start * sound->rate) - sound->lead, 0, (gint64) sound->n_samples);
  gint64 end =
    CLAMP (llround (range.end * sound->rate) - sound->lead, first, (gint64) sound->n_samples);
  gsize n_in = end - first, n_out = n_in * RATE / sound->rate;
  g_autofree float *in = g_new (float, n_in);
  g_autofree float *out = g_new0 (float, n_out);
  SRC_DATA job = { in, out, n_in, n_out, .src_ratio = (double) RATE / sound->rate };

  for (gsize i = 0; i < n_in; i++)
    in[i] = sound->samples[first + i];

  /* It refuses only rates that could hold no speech, which are then heard as silence. */
  if (sound->rate != RATE)
    src_simple (&job, SRC_SINC_FASTEST, 1);

  self->samples = g_renew (gint16, self->samples, n_out);
  self->n_samples = n_out;
  condition (sound->rate != RATE ? out : in, self->samples, n_out);
  self->range = range;
}

static double
get_frame_time (const LwRecognizer *self, int frame)
{
  return MIN (self->range.start + frame / FRAME_RATE + FRAME_DELAY, self->range.end);
}

static GArray *
search_phones (LwRecognizer *self, ps_decoder_t *decoder)
{
  GArray *phones = lw_timed_phones_new ();
  guint candidate = 0;

  decode (decoder, self->samples, self->n_samples);

  for (ps_seg_t *segment = ps_seg_iter (decoder); segment != NULL; segment = ps_seg_next (segment))
    {
      const char *name = ps_seg_word (segment);
      gsize length = strcspn (name, "/");
      LwTimedPhone timed;
      int first, last;

      if (!lw_phone_parse (name, length, &timed.phone))
        continue;
      if (name[length] == '/')
        candidate = lw_grammar_follow_tag (name + length + 1, candidate);

      ps_seg_frames (segment, &first, &last);
      timed.range = (LwRange){ get_frame_time (self, first), get_frame_time (self, last + 1) };
      timed.candidate = candidate;
      g_array_append_val (phones, timed);
    }

  return phones;
}

GArray *
lw_recognizer_sketch (LwRecognizer *self)
{
  return search_phones (self, self->sketcher);
}

static gboolean
ensure_decoder (ps_decoder_t **decoder, ps_decoder_t *(*make) (void) )
{
  if (*decoder == NULL)
    {
      G_LOCK (shared);
      *decoder = make ();
      G_UNLOCK (shared);
      forget (*decoder);
    }

  return *decoder != NULL;
}

GArray *
lw_recognizer_hear_phones (LwRecognizer *self, GError **error)
{
  if (!ensure_decoder (&self->phones, new_phone_decoder))
    return fail_to_load (error);

  return search_phones (self, self->phones);
}

GArray *
lw_recognizer_hear_words (LwRecognizer *self, GError **error)
{
  GArray *candidates;

  if (!ensure_decoder (&self->words, new_word_decoder))
    return fail_to_load (error);

  candidates = lw_candidates_new ();
  decode (self->words, self->samples, self->n_samples);

  for (ps_seg_t *segment = ps_seg_iter (self->words); segment != NULL;
       segment = ps_seg_next (segment))
    {
      const char *entry = ps_seg_word (segment); /* such as "the(2)" or "<sil>" */
      const char *pronunciation = g_hash_table_lookup (dictionary, entry);
      g_autofree char *text = g_strndup (entry, strcspn (entry, "("));

      if (pronunciation != NULL)
        lw_candidates_add (candidates, text, pronunciation);
    }

  return candidates;
}

static GArray *
align_within (LwRecognizer *self, const GArray *candidates, double beam)
{
  fsg_model_t *grammar = lw_grammar_new (ps_get_logmath (self->aligner), candidates);
  g_autoptr (GArray) phones = NULL;
  int status;

  set_weights (self->aligner, beam, 1);
  status = ps_set_fsg (self->aligner, "line", grammar);
  fsg_model_free (grammar);
  if (status != 0)
    return NULL;

  ps_set_search (self->aligner, "line");
  phones = search_phones (self, self->aligner);

  return phones->len > 0 ? g_steal_pointer (&phones) : NULL;
}

GArray *
lw_recognizer_align (LwRecognizer *self, const GArray *candidates)
{
  /* The narrow Viterbi beam is cheaper and mostly enough. It has no room for passing over words. */
  GArray *phones = align_within (self, candidates, NARROW_BEAM);

  return phones != NULL ? phones : align_within (self, candidates, WIDE_BEAM);
}
