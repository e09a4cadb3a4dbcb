#include "audio/speech/lw-recognizer-grammar.h"

/* A tag is the index of its word, modulo N_TAGS. */
#define MAX_SKIPPED 3
#define N_TAGS (MAX_SKIPPED + 1)

#define SKIP_CHANCE 1e-30
#define PAUSE_CHANCE 0.01

static char *
dup_tagged_name (LwPhone phone, guint candidate)
{
  return g_strdup_printf ("%s/%u", lw_phone_get_name (phone), candidate % N_TAGS);
}

guint
lw_grammar_follow_tag (const char *tag, guint previous)
{
  return previous + (guint) (g_ascii_digit_value (*tag) - previous) % N_TAGS;
}

void
lw_grammar_add_phones (ps_decoder_t *decoder)
{
  for (LwPhone phone = 0; phone < LW_N_PHONES; phone++)
    {
      const char *name = lw_phone_get_name (phone);

      ps_add_word (decoder, name, name, FALSE);
      for (guint tag = 0; tag < N_TAGS; tag++)
        {
          g_autofree char *tagged = dup_tagged_name (phone, tag);

          ps_add_word (decoder, tagged, name, FALSE);
        }
    }
}

/* State N lies before word N, and @n_states counts those and the states within words so far. */
static void
add_pronunciation (fsg_model_t *grammar, guint word, const char *pronunciation, int *n_states)
{
  g_autoptr (GByteArray) phones = g_byte_array_new ();
  int from = word;

  lw_phones_append (phones, pronunciation);
  for (guint i = 0; i < phones->len; i++)
    {
      g_autofree char *name = i == 0 ? dup_tagged_name (phones->data[i], word)
                                     : g_strdup (lw_phone_get_name (phones->data[i]));
      int to = i + 1 < phones->len ? (*n_states)++ : (int) word + 1;

      fsg_model_trans_add (grammar, from, to, 0, fsg_model_word_add (grammar, name));
      from = to;
    }
}

static int
count_states (const GArray *candidates)
{
  int n_states = candidates->len + 1;

  for (guint i = 0; i < candidates->len; i++)
    for (char **way = g_array_index (candidates, LwCandidate, i).pronunciations; *way != NULL;
         way++)
      for (const char *c = *way; *c != '\0'; c++)
        n_states += *c == ' ';

  return n_states;
}

fsg_model_t *
lw_grammar_new (logmath_t *logs, const GArray *candidates)
{
  fsg_model_t *grammar = fsg_model_init ("line", logs, 1, count_states (candidates));
  int n_states = candidates->len + 1;

  grammar->start_state = 0;
  grammar->final_state = candidates->len;

  for (guint i = 0; i < candidates->len; i++)
    {
      for (char **way = g_array_index (candidates, LwCandidate, i).pronunciations; *way != NULL;
           way++)
        add_pronunciation (grammar, i, *way, &n_states);
      for (guint to = i + 1; to <= MIN (i + MAX_SKIPPED, candidates->len); to++)
        fsg_model_null_trans_add (grammar, i, to, logmath_log (logs, SKIP_CHANCE));
    }

  for (guint i = 0; i <= candidates->len; i++)
    fsg_model_add_silence (grammar, "<sil>", i, PAUSE_CHANCE);

  return grammar;
}
