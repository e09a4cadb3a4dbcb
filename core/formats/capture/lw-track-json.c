/* OpenFaceFX's track: sparse keys joined by straight lines, with events. */

#include "bake/curves/lw-mix.h"
#include "bake/rig/lw-retarget.h"
#include "formats/capture/lw-keyed.h"
#include "formats/capture/lw-rows.h"
#include "io/lw-json-events.h"
#include "model/lw-i18n.h"

#define FORMAT_NAME "openfacefx.track"
#define DECIMALS 4

/* Each is two of the values that a reader takes, and its payload may hold more. */
#define MAX_EVENT_MILLIONS 2

#define KEPT_NAMES "track-json.viseme_set"
#define KEPT_SOURCE_ID "track-json.source_id"
#define KEPT_LAYERS "track-json.layers"
#define KEPT_OTHERS "track-json.others"
#define KEPT_CHANNEL_OTHERS "track-json.channel-others"
#define KEPT_DIGEST "track-json.digest"

static LwSniff
sniff (LwInput *input)
{
  return lw_json_root_has (input, "format") && lw_json_root_has (input, "channels") ? LW_SNIFF_YES
                                                                                    : LW_SNIFF_NO;
}

static gboolean
read_pair (const LwJson *key, double pair[2])
{
  LwJsonIter part = { key };

  if (lw_json_scan_numbers (key, pair, 2))
    return TRUE;

  lw_json_check_array (key);
  while (lw_json_next (&part) && part.count <= 2)
    pair[part.value.index] = lw_json_get_number (&part.value);

  return part.count == 2 || lw_json_fail (key, _ ("expected a time and a value"));
}

static gboolean
read_keys (const LwJson *list, LwKeyed *keyed, guint index)
{
  g_autoptr (GError) error = NULL;

  lw_json_check_array (list);
  for (LwJsonIter key = { list }; lw_input_ok (list->input) && lw_json_next (&key);)
    {
      double pair[2] = { 0 };

      if (!read_pair (&key.value, pair))
        return FALSE;
      if (!lw_keyed_add_key (keyed, index, pair[0], pair[1], &error))
        return lw_json_fail (&key.value, "%s", error->message);
    }

  return lw_input_ok (list->input);
}

static gboolean
read_channels (LwReading *reading, const LwJson *list)
{
  static const char *const known[] = { "name", "keys", NULL };
  g_autoptr (GString) kept = g_string_new (NULL);
  LwJsonWriter others = { kept };
  g_auto (LwKeyed) keyed = { 0 };
  g_autoptr (GError) error = NULL;

  lw_keyed_init (&keyed, reading->input->notes);
  lw_json_begin_inline (&others, NULL, '{');

  for (guint i = 0; i < lw_json_get_length (list) && lw_input_ok (reading->input); i++)
    {
      LwJson channel = lw_json_get_element (list, i);
      LwJson key_list = lw_json_get_member (&channel, "keys");
      const char *name = lw_json_read_string (&channel, "name");
      int index = lw_keyed_find (&keyed, name, &error);
      g_autofree char *members = NULL;

      if (index < 0)
        return lw_json_fail (&channel, "%s", error->message);
      if (keyed.names->len <= i)
        return lw_json_fail (&channel, _ ("duplicate channel: “%s” appears twice"),
                             lw_span_excerpt (lw_span (name)).text);
      if (!read_keys (&key_list, &keyed, index))
        return FALSE;

      members = lw_json_print_others (&channel, known);
      if (members != NULL)
        lw_json_put_raw (&others, name, members);
    }

  lw_json_end (&others, '}');
  lw_document_keep (reading->document, KEPT_CHANNEL_OTHERS, kept->str);
  lw_keyed_finish (&keyed, LW_MEASURE_UNSTATED, reading);

  return lw_input_ok (reading->input);
}

static void
keep_member (LwDocument *document, const LwJson *root, const char *name, const char *key)
{
  LwJson member = lw_json_get_member (root, name);
  g_autofree char *text = member.node != NULL ? lw_json_print (&member) : NULL;

  if (text != NULL)
    lw_document_keep (document, key, text);
}

/* Tells whether the curves are still those that the file's names and layers describe. Like all
 * that this format keeps, it is JSON. */
static char *
dup_digest (const GPtrArray *channels)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      g_checksum_update (checksum, (const guchar *) channel->name, -1);
      g_checksum_update (checksum, (const guchar *) channel->times,
                         g_bytes_get_size (channel->time_bytes));
      g_checksum_update (checksum, (const guchar *) channel->values,
                         g_bytes_get_size (channel->value_bytes));
    }

  return g_strdup_printf ("\"%s\"", g_checksum_get_string (checksum));
}

static gboolean
read_track (LwReading *reading)
{
  static const char *const known[] = { "format",     "version",  "fps",       "duration",
                                       "viseme_set", "channels", "source_id", "events",
                                       "variants",   "layers",   NULL };
  LwDocument *document = reading->document;
  LwJson root = lw_json_get_root (reading->input);
  LwJson version = lw_json_get_member (&root, "version");
  LwJson channels = lw_json_get_member (&root, "channels");
  LwJson events = lw_json_get_member (&root, "events");
  g_autofree char *others = NULL;
  g_autofree char *digest = NULL;

  if (g_ascii_strcasecmp (lw_json_read_string (&root, "format"), FORMAT_NAME) != 0)
    return lw_json_fail (&root, _ ("the format is not “%s”"), FORMAT_NAME);
  if (lw_json_get_number (&version) != 1)
    return lw_json_fail (&version, _ ("only version 1 can be read, not %g"),
                         lw_json_get_number (&version));

  document->rate = lw_reading_keep_rate (reading, lw_json_read_number (&root, "fps"));
  document->duration = MAX (0, lw_json_read_number_or (&root, "duration", 0));
  if (!read_channels (reading, &channels))
    return FALSE;
  lw_json_read_events (&events, document->events);

  keep_member (document, &root, "viseme_set", KEPT_NAMES);
  keep_member (document, &root, "source_id", KEPT_SOURCE_ID);
  keep_member (document, &root, "variants", LW_KEPT_VARIANTS);
  keep_member (document, &root, "layers", KEPT_LAYERS);
  digest = dup_digest (document->channels);
  lw_document_keep (document, KEPT_DIGEST, digest);
  others = lw_json_print_others (&root, known);
  if (others != NULL)
    lw_document_keep (document, KEPT_OTHERS, others);

  return TRUE;
}

/* Whether the bake left every curve as the document has it. */
static gboolean
is_unchanged (const LwWriting *writing)
{
  const GPtrArray *baked = writing->track->channels;
  const GPtrArray *read = writing->document->channels;

  return baked->len == read->len
         && (baked->len == 0
             || memcmp (baked->pdata, read->pdata, baked->len * sizeof (gpointer)) == 0);
}

/* An edit or another file changes the curves before any bake. */
static gboolean
has_curves_as_read (const LwDocument *document)
{
  const char *kept = lw_document_get_kept (document, KEPT_DIGEST);
  g_autofree char *digest = kept != NULL ? dup_digest (document->channels) : NULL;

  return kept != NULL && g_str_equal (kept, digest);
}

/* Every name of the rig, moved or not, then the channels that are not the rig's. */
static void
write_names (LwJsonWriter *json, const LwTrack *track)
{
  g_autoptr (GHashTable) spellings = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];

      g_hash_table_insert (spellings, (gpointer) lw_rig_match_channel (track->rig, channel),
                           channel->name);
    }

  lw_json_begin_inline (json, "viseme_set", '[');
  for (guint i = 0; track->rig != NULL && i < track->rig->targets->len; i++)
    {
      const LwTarget *target = lw_rig_get_target (track->rig, i);
      const char *spelling = g_hash_table_lookup (spellings, target);

      lw_json_put_string (json, NULL, spelling != NULL ? spelling : target->name);
    }
  for (guint i = 0; i < track->channels->len; i++)
    if (lw_rig_match_channel (track->rig, track->channels->pdata[i]) == NULL)
      lw_json_put_string (json, NULL, lw_channel_get_portable_name (track->channels->pdata[i]));
  lw_json_end (json, ']');
}

typedef struct
{
  const GPtrArray *channels;
  const GPtrArray *members; /* for each, what else the source said of it, or %NULL */
} Channels;

static void
put_channel (LwJsonWriter *json, gsize index, gconstpointer data)
{
  const Channels *all = data;
  const LwChannel *channel = all->channels->pdata[index];

  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", lw_channel_get_portable_name (channel));

  lw_json_begin_inline (json, "keys", '[');
  for (gsize key = 0; key < channel->n_keys; key++)
    {
      lw_json_begin (json, NULL, '[');
      lw_json_put_number (json, NULL, channel->times[key], DECIMALS);
      lw_json_put_number (json, NULL, channel->values[key], DECIMALS);
      lw_json_end (json, ']');
    }
  lw_json_end (json, ']');

  lw_json_put_members (json, all->members->pdata[index]);
  lw_json_end (json, '}');
}

static void
write_channels (LwWriting *writing,
                LwJsonWriter *json,
                const GPtrArray *channels,
                const LwJson *kept)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new_with_free_func (g_free);
  gsize n_keys = 0;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      LwJson others = lw_json_get_member (kept, channel->name);

      g_ptr_array_add (members, lw_json_print_others (&others, NULL));
      n_keys += channel->n_keys;
    }

  lw_json_begin (json, "channels", '[');
  lw_json_put_elements (json, writing->output, channels->len, 2 * n_keys / MAX (channels->len, 1),
                        put_channel, &(Channels){ channels, members });
  lw_json_end (json, ']');
}

static gboolean
put_kept (LwJsonWriter *json, const char *name, const LwDocument *document, const char *key)
{
  const char *text = lw_document_get_kept (document, key);

  if (text != NULL)
    lw_json_put_raw (json, name, text);

  return text != NULL;
}

/* Strictly, since channels may differ only in case. */
static LwInput *
open_kept (const LwDocument *document, const char *key)
{
  const char *kept = lw_document_get_kept (document, key);
  const char *text = kept != NULL && *kept == '{' ? kept : "{}";
  LwInput *input = lw_input_new (key, text, strlen (text), NULL, NULL);

  input->is_strict = TRUE;
  return input;
}

static gboolean
write_track (LwWriting *writing, GError **error)
{
  const LwDocument *document = writing->document;
  const LwTrack *track = writing->track;
  g_autoptr (LwInput) others = open_kept (document, KEPT_CHANNEL_OTHERS);
  LwJson by_channel = lw_json_get_root (others);
  g_autoptr (GPtrArray) channels = lw_channel_array_new ();
  gboolean unchanged = is_unchanged (writing);
  gboolean is_as_read = unchanged && has_curves_as_read (document);
  LwJsonWriter json = { writing->out };
  double duration = unchanged ? track->duration : 0;

  if (track->events->len > MAX_EVENT_MILLIONS * 1000000)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("there are more events than the limit of %d million"),
                    MAX_EVENT_MILLIONS);

  for (guint i = 0; i < track->channels->len; i++)
    {
      LwChannel *channel = lw_stepped_to_pairs (track->channels->pdata[i], LW_GRID (track->rate));

      duration = MAX (duration, channel->times[channel->n_keys - 1]);
      g_ptr_array_add (channels, channel);
    }

  lw_writing_note_words (writing);
  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "format", FORMAT_NAME);
  lw_json_put_integer (&json, "version", 1);
  lw_json_put_number (&json, "fps", lw_rate_get_fps (track->rate), DECIMALS);
  lw_json_put_number (&json, "duration", duration, DECIMALS);
  if (!is_as_read || !put_kept (&json, "viseme_set", document, KEPT_NAMES))
    write_names (&json, track);

  write_channels (writing, &json, channels, &by_channel);
  put_kept (&json, "source_id", document, KEPT_SOURCE_ID);
  if (track->events->len > 0)
    lw_json_put_events (&json, "events", track->events);
  if (!track->has_resolved_variants)
    put_kept (&json, "variants", document, LW_KEPT_VARIANTS);

  if (is_as_read)
    put_kept (&json, "layers", document, KEPT_LAYERS);
  else if (lw_document_get_kept (document, KEPT_LAYERS) != NULL)
    lw_notes_add (writing->notes,
                  _ ("the source’s layers no longer add up to these curves, so they are left out"));

  lw_json_put_members (&json, lw_document_get_kept (document, KEPT_OTHERS));
  lw_json_end (&json, '}');

  return TRUE;
}

const LwFormat lw_format_track_json = {
  .id = "track-json",
  .label = N_ ("Track JSON"),
  .suffixes = { ".json" },
  .group = LW_FORMAT_CURVES,
  .sniff = sniff,
  .read = read_track,
  .write = write_track,
  .usage = N_ (
    "For your own runtime and OpenFaceFX: each channel is a list of [seconds, value] keys, joined by straight lines."),
  .needs = { LW_PAYLOAD_KEYS, .precision = LW_TIMES_4_DECIMALS, .holds_variants = TRUE,
             .follows_openfacefx = TRUE },
  .bytes_per_key = 12,
};
