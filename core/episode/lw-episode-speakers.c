#include "episode/lw-episode-speakers.h"

char *
lw_episode_dup_speakers (const LwEpisode *episode)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < episode->lines->len; i++)
    {
      char *speaker = lw_episode_get_line (episode, i)->speaker;

      if (speaker != NULL && g_hash_table_add (seen, speaker))
        g_string_append_printf (names, "%s%s", names->len > 0 ? "\n" : "", speaker);
    }

  return g_string_free (names, FALSE);
}
