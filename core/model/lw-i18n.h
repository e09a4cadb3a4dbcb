#pragma once

#include <glib/gi18n-lib.h>

/* The plural form of _(). */
#define P_(singular, plural, n) g_dngettext (GETTEXT_PACKAGE, singular, plural, n)
