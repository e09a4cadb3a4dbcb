/* xLights' timing tracks: for each singer, layers of phrases, words and Preston Blair's shapes. */

#include "formats/cues/lw-timed-labels.h"
#include "formats/cues/lw-xlights-writer.h"
#include "io/lw-number.h"
#include "io/lw-xml.h"

enum
{
  LAYER_PHRASES,
  LAYER_WORDS,
  LAYER_SHAPES,
  N_LAYERS
};

typedef struct
{
  LwReading *reading;
  GStringChunk *strings;
  GPtrArray *layers;  /* owns the labels of every tier */
  GArray *word_tiers; /* of the singers whose words were not broken into shapes */
  LwNameList unlabelled;
} Reader;

static LwSniff
sniff (LwInput *input)
{
  g_autofree char *head = g_ascii_strdown (input->text.data, MIN (input->text.length, 4096));

  return strstr (head, "<timing") != NULL && strstr (head, "<effectlayer") != NULL
             && strstr (head, "<xsequence") == NULL
           ? LW_SNIFF_YES
           : LW_SNIFF_NO;
}

static const char *
read_text (Reader *self, const xmlNode *element, const char *name)
{
  g_autofree char *text = lw_xml_dup_attribute (element, name);

  return g_string_chunk_insert_const (self->strings, text);
}

static double
read_seconds (Reader *self, const xmlNode *effect, const char *name)
{
  g_autofree char *text = lw_xml_dup_attribute (effect, name);
  double milliseconds = 0;

  if (!lw_number_parse (lw_span (text), &milliseconds))
    lw_input_fail_expected (self->reading->input, xmlGetLineNo (effect),
                            _ ("a time in milliseconds"), lw_span (text));

  return milliseconds / 1000;
}

/* Returns %NULL if no effect has a label, as in a track of beats. */
static GArray *
read_layer (Reader *self, const xmlNode *layer)
{
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (LwLabel));
  gboolean has_text = FALSE;

  g_ptr_array_add (self->layers, labels);
  for (const xmlNode *effect = lw_xml_find_child (layer, "Effect"); effect != NULL;
       effect = lw_xml_find_next (effect))
    {
      LwLabel label = { .text = read_text (self, effect, "label"), .line = xmlGetLineNo (effect) };

      label.start = read_seconds (self, effect, "starttime");
      label.end = read_seconds (self, effect, "endtime");
      has_text |= *label.text != '\0';
      g_array_append_val (labels, label);
    }

  return has_text ? labels : NULL;
}

static gboolean
read_singer (Reader *self, const xmlNode *timing)
{
  const char *name = read_text (self, timing, "name");
  LwLabelTier tier = { *name != '\0' ? name : LW_FIRST_VOICE_NAME };
  const xmlNode *layer = lw_xml_find_child (timing, "EffectLayer");
  GArray *layers[N_LAYERS] = { NULL };

  /* The finest layer makes the voice. */
  for (guint i = 0; i < N_LAYERS && layer != NULL; i++, layer = lw_xml_find_next (layer))
    if ((layers[i] = read_layer (self, layer)) != NULL)
      tier.labels = layers[i];
  if (!lw_input_ok (self->reading->input))
    return FALSE;

  if (tier.labels == NULL)
    {
      lw_name_list_add (&self->unlabelled, tier.name);
      return TRUE;
    }

  if (layers[LAYER_SHAPES] != NULL)
    tier.kind = LW_LABELS_SHAPES;
  else if (layers[LAYER_WORDS] != NULL)
    tier.kind = LW_LABELS_WORDS;

  lw_label_tier_settle (&tier, LW_VOCABULARY_PRESTON_BLAIR, self->reading);
  if (tier.kind != LW_LABELS_WORDS)
    return lw_reading_add_label_tier (self->reading, &tier, layers[LAYER_WORDS], 0);

  g_array_append_val (self->word_tiers, tier);
  return TRUE;
}

static gboolean
read_singers (Reader *self, const xmlNode *root)
{
  LwInput *input = self->reading->input;
  const xmlNode *first = lw_xml_find_child (root, "timing");

  for (const xmlNode *timing = first != NULL ? first : root; timing != NULL;
       timing = lw_xml_find_next (timing))
    if (!read_singer (self, timing))
      return FALSE;

  if (self->word_tiers->len > 0 && !lw_reading_add_word_tiers (self->reading, self->word_tiers, 0))
    return FALSE;
  if (self->reading->document->voices->len == 0)
    return lw_input_fail (input, 0, _ ("no timing mark has a label; export a track of lyrics"));

  if (self->unlabelled.count > 0)
    lw_notes_add (input->notes, _ ("timing tracks with no labels are not read: %s"),
                  lw_name_list_finish (&self->unlabelled));
  return TRUE;
}

static gboolean
read_xlights (LwReading *reading)
{
  g_autoptr (xmlDoc) tree = lw_xml_parse (reading->input);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GPtrArray) layers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) word_tiers = g_array_new (FALSE, FALSE, sizeof (LwLabelTier));
  Reader self = { reading, strings, layers, word_tiers };
  gboolean is_read = tree != NULL && read_singers (&self, xmlDocGetRootElement (tree));

  lw_name_list_clear (&self.unlabelled);
  return is_read;
}

static const LwOption read_options[] = { LW_TIMED_LABELS_OPTIONS, { 0 } };

const LwFormat lw_format_xlights = {
  .id = "xlights",
  .label = N_ ("xLights timing"),
  .suffixes = { ".xtiming" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_xlights,
  .read_options = read_options,
  .write = lw_xlights_write,
  .write_options = lw_xlights_write_options,
  .needs = { LW_PAYLOAD_CUES, .vocabulary = LW_VOCABULARY_PRESTON_BLAIR,
             .holds_every_voice = TRUE },
  .usage = N_ ("In xLights, import it from a timing track’s menu, and give it to a Faces effect."),
};
