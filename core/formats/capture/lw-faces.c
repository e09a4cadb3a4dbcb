#include "formats/capture/lw-faces.h"

#include "io/lw-number.h"
#include "model/lw-string.h"

/* A column of whole numbers with a gap in it is saved as 0.0 and 1.0, and none as -1. */
static LwExcerpt
get_plain_id (LwSpan id)
{
  LwExcerpt plain = { "" };
  gint64 number;

  if (!lw_number_parse_whole (id, &number))
    return lw_value_is_missing (id) || lw_value_is_no (id) ? plain : lw_span_excerpt (id);

  if (number >= 0)
    g_snprintf (plain.text, sizeof plain.text, "%" G_GINT64_FORMAT, number);
  return plain;
}

/* Numbers by their size, so that 2 comes before 10. */
static gboolean
is_lower (const char *id, const char *other)
{
  return g_ascii_isdigit (*id) && strlen (id) != strlen (other) ? strlen (id) < strlen (other)
                                                                : strcmp (id, other) < 0;
}

void
lw_faces_add (LwFaces *self, LwSpan id)
{
  LwExcerpt plain = get_plain_id (id);

  if (*plain.text == '\0')
    return;

  lw_name_list_add (&self->ids, plain.text);
  if (self->chosen == NULL || is_lower (plain.text, self->chosen))
    lw_set_string (&self->chosen, plain.text);
}

void
lw_faces_add_numbered (LwFaces *self, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *id = g_strdup_printf ("%u", i);

      lw_faces_add (self, lw_span (id));
    }
}

gboolean
lw_faces_choose (LwFaces *self, const LwReading *reading)
{
  const char *wanted = lw_settings_get (reading->settings, "face");

  if (self->chosen == NULL)
    return TRUE;

  if (wanted == NULL)
    {
      if (self->ids.count > 1)
        lw_notes_add_for (reading->input->notes, "face",
                          _ ("there are %u faces (%s); only “%s” is read, unless you pick another"),
                          self->ids.count, lw_name_list_finish (&self->ids), self->chosen);
      return TRUE;
    }

  lw_set_string (&self->chosen, get_plain_id (lw_span (wanted)).text);
  return g_hash_table_contains (self->ids.seen, self->chosen)
         || lw_input_fail (reading->input, 0, _ ("there is no face “%s”, only %s"), wanted,
                           lw_name_list_finish (&self->ids));
}

gboolean
lw_faces_is_chosen (const LwFaces *self, LwSpan id)
{
  LwExcerpt plain;

  if (self->ids.count < 2)
    return TRUE;

  plain = get_plain_id (id);
  return *plain.text == '\0' || g_str_equal (plain.text, self->chosen);
}

guint
lw_faces_get_number (const LwFaces *self)
{
  return self->chosen != NULL ? g_ascii_strtoull (self->chosen, NULL, 10) : 0;
}

void
lw_faces_clear (LwFaces *self)
{
  lw_name_list_clear (&self->ids);
  g_clear_pointer (&self->chosen, g_free);
}
