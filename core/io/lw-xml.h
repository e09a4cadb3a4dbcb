#pragma once

#include <libxml/tree.h>

#include "io/lw-input.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

/* Parses the text after checking the limits. Nothing is fetched, and a file that declares
 * entities is refused. Returns %NULL after recording an error. */
xmlDoc *lw_xml_parse (LwInput *input);

/* The checks that it begins with. */
gboolean lw_xml_check_limits (LwInput *input);

/* Element and attribute names are matched ignoring case. A %NULL @parent has no children. */
xmlNode *lw_xml_find_child (const xmlNode *parent, const char *name);
xmlNode *lw_xml_find_next (const xmlNode *element);

/* The trimmed text of an element or of its attribute; empty if there is none. */
char *lw_xml_dup_text (const xmlNode *element);
char *lw_xml_dup_attribute (const xmlNode *element, const char *name);

/* Appends @text escaped, with "�" for each character that XML cannot hold. */
void lw_xml_append_text (GString *out, const char *text);

/* Appends a blank and NAME="TEXT", which reads back with its quotes, tabs and line breaks. */
void lw_xml_append_attribute (GString *out, const char *name, const char *text);

/* @text with HTML's character references, such as "&nbsp;" and "&#39;", as their characters. */
char *lw_html_unescape (const char *text);
