#pragma once

#include <gio/gio.h>

/* Adds to @sounds the absolute path of the sound at @path; or of each in that folder, and in up to
 * @depth levels below it, in order. Of take.wav and take.mp4 it takes only the better. */
void lw_list_sounds (const char *path, guint depth, GPtrArray *sounds, GCancellable *cancellable);

/* Equal for take.wav and take.mp4. */
char *lw_sound_dup_stem (const char *path);

/* Finds sounds by the names that a sheet gives them. */
typedef struct LwSoundIndex LwSoundIndex;

/* @roots holds sounds and folders, the preferred first. They are listed only if need be. */
LwSoundIndex *lw_sound_index_new (GPtrArray *roots, GCancellable *cancellable);
void lw_sound_index_free (LwSoundIndex *self);

/* The sound that @name means. That may be in any letter case, lack its suffix and its leading
 * zeros, and have the folders of another machine. Of namesakes, one in a folder that is called as
 * one of the two nullable @hints is preferred. Returns %NULL if there is none, or if there are
 * several as good, which sets @is_ambiguous. */
const char *lw_sound_index_find (LwSoundIndex *self,
                                 const char *name,
                                 const char *const hints[2],
                                 gboolean *is_ambiguous);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSoundIndex, lw_sound_index_free)
