#pragma once

#include "cli/lw-cli-flags.h"

/* What a command writes, as its flags describe it. */
typedef struct
{
  char *path;
  char *to;
  gboolean force;
  gboolean each_voice;
  const LwFormat *format; /* these two are set by lw_cli_output_prepare() */
  LwSettings *settings;
} LwCliOutput;

/* -o, --to, --each-voice and --force. */
void lw_cli_output_add_flags (LwCliOutput *self, LwFlags *flags);
void lw_cli_output_clear (LwCliOutput *self);

/* After parsing: chooses the writer, and checks its options and the expressions. */
gboolean lw_cli_output_prepare (LwCliOutput *self, LwFlags *flags, GError **error);

/* Lays the flags over @document, and fails as its export would if the output is one of the inputs.
 * It saves a long wait for that refusal. */
gboolean lw_cli_output_check (const LwCliOutput *self,
                              const LwFlags *flags,
                              LwDocument *document,
                              GError **error);

/* Lays the flags over @document and exports it. @sound, its decoded sound, is nullable. */
gboolean lw_cli_output_write (const LwCliOutput *self,
                              const LwFlags *flags,
                              LwDocument *document,
                              const LwSound *sound,
                              LwNotes *notes,
                              GError **error);

/* Gives @document the pose of --neutral, if that was given. Writing does so too. */
gboolean lw_cli_output_read_neutral (const LwFlags *flags, LwDocument *document, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwCliOutput, lw_cli_output_clear)
