#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A file format. Formats and their strings last as long as the program. */
typedef struct LipwrightFormat LipwrightFormat;

guint lipwright_get_n_formats (void);

/**
 * lipwright_get_format:
 * @index: a place in the list, which may differ between versions
 *
 * Returns: (transfer none): the format
 */
const LipwrightFormat *lipwright_get_format (guint index);

/**
 * lipwright_format_get_id:
 *
 * Returns: (transfer none): the name that opening and exporting take, such as "unity"
 */
const char *lipwright_format_get_id (const LipwrightFormat *self);

/**
 * lipwright_format_get_label:
 *
 * Returns: (transfer none): a name for people, translated
 */
const char *lipwright_format_get_label (const LipwrightFormat *self);

/**
 * lipwright_format_get_suffixes:
 *
 * Returns: (transfer none) (array zero-terminated=1): the suffixes with their dots, the usual first
 */
const char *const *lipwright_format_get_suffixes (const LipwrightFormat *self);

gboolean lipwright_format_can_read (const LipwrightFormat *self);
gboolean lipwright_format_can_write (const LipwrightFormat *self);

G_END_DECLS
