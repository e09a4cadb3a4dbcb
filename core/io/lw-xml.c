#include "io/lw-xml.h"

#include <libxml/HTMLparser.h>
#include <libxml/chvalid.h>
#include <libxml/parser.h>

#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* libxml2 compares each attribute of an element with all the others. */
#define MAX_ATTRIBUTES 1000

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

/* Elements and attributes are counted from their punctuation, before any is allocated. */
gboolean
lw_xml_check_limits (LwInput *input)
{
  const char *end = lw_span_end (input->text);
  guint n_attributes = 0;
  guint n_values = 0;

  if (!lw_input_check_xml_size (input, input->text.length))
    return FALSE;

  for (const char *c = input->text.data; c < end; c++)
    {
      if (*c == '=' && ++n_attributes > MAX_ATTRIBUTES)
        return lw_input_fail_limit (input, lw_input_get_line (input, c),
                                    _ ("an element has more attributes than the limit of %d"),
                                    MAX_ATTRIBUTES);
      if (*c == '<' && c[1] == '!' && strncmp (c, "<!ENTITY", strlen ("<!ENTITY")) == 0)
        return lw_input_fail (input, lw_input_get_line (input, c), _ ("XML entities are not read"));

      if (*c == '<')
        n_attributes = 0;
      n_values += *c == '=' || (*c == '<' && c[1] != '/');
    }

  return n_values <= LW_MAX_TREE_VALUES
         || lw_input_fail_limit (
           input, 0, _ ("there are more values than the limit of 6 million for JSON and XML"));
}

static void
fail_with_cause (LwInput *input, const xmlError *error)
{
  g_autofree char *cause = g_strstrip (g_utf8_make_valid (error->message, -1));

  /* libxml2's own depth limit is ours, and it has no error code to itself. */
  if (g_str_has_prefix (cause, "Excessive depth"))
    lw_input_fail_limit (input, error->line,
                         _ ("the nesting is deeper than the limit of %d levels"),
                         LW_MAX_TREE_DEPTH);
  else
    lw_input_fail (input, error->line, _ ("this is not valid XML (%s)"), cause);
}

/* The first error is the cause; those after it only follow from it. */
static void
on_error (void *data, const xmlError *error)
{
  xmlParserCtxt *context = data;

  if (error->level == XML_ERR_FATAL)
    fail_with_cause (context->_private, error);
}

static void
init_libxml (void)
{
  static gsize initialized;

  if (g_once_init_enter (&initialized))
    {
      xmlInitParser ();
      g_once_init_leave (&initialized, TRUE);
    }
}

xmlDoc *
lw_xml_parse (LwInput *input)
{
  g_autoptr (xmlParserCtxt) context = NULL;
  g_autoptr (xmlDoc) document = NULL;
  LwSpan text;

  init_libxml ();

  if (!lw_xml_check_limits (input) || !lw_input_check_text (input))
    return NULL;

  context = xmlNewParserCtxt ();
  context->_private = input;
  context->sax->serror = (xmlStructuredErrorFunc) on_error;

  /* The text is already decoded, whatever encoding it declares. */
  text = lw_span_trim (input->text);
  document = xmlCtxtReadMemory (context, text.data, text.length, NULL, "UTF-8",
                                XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_NOBLANKS
                                  | XML_PARSE_BIG_LINES);
  if (document == NULL)
    lw_input_fail (input, 0, _ ("this is not valid XML"));

  return lw_input_ok (input) ? g_steal_pointer (&document) : NULL;
}

static gboolean
is_named (const xmlChar *actual, const char *name)
{
  return g_ascii_strcasecmp ((const char *) actual, name) == 0;
}

static xmlNode *
find_from (xmlNode *node, const char *name)
{
  while (node != NULL && (node->type != XML_ELEMENT_NODE || !is_named (node->name, name)))
    node = node->next;

  return node;
}

xmlNode *
lw_xml_find_child (const xmlNode *parent, const char *name)
{
  return parent != NULL ? find_from (parent->children, name) : NULL;
}

xmlNode *
lw_xml_find_next (const xmlNode *element)
{
  return find_from (element->next, (const char *) element->name);
}

char *
lw_xml_dup_text (const xmlNode *element)
{
  xmlChar *content = element != NULL ? xmlNodeGetContent (element) : NULL;
  char *text = g_strdup (content != NULL ? (const char *) content : "");

  xmlFree (content);
  return g_strstrip (text);
}

char *
lw_xml_dup_attribute (const xmlNode *element, const char *name)
{
  const xmlAttr *attribute = element->properties;

  while (attribute != NULL && !is_named (attribute->name, name))
    attribute = attribute->next;

  return lw_xml_dup_text ((const xmlNode *) attribute);
}

void
lw_xml_append_text (GString *out, const char *text)
{
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar letter = g_utf8_get_char (c);

      if (letter == '&')
        g_string_append (out, "&amp;");
      else if (letter == '<')
        g_string_append (out, "&lt;");
      else if (letter == '>')
        g_string_append (out, "&gt;");
      else
        g_string_append_unichar (out, xmlIsCharQ (letter) ? letter : 0xfffd);
    }
}

void
lw_xml_append_attribute (GString *out, const char *name, const char *text)
{
  g_autoptr (GString) value = g_string_new (NULL);

  lw_xml_append_text (value, text);
  g_string_append_printf (out, " %s=\"", name);
  for (const char *c = value->str; *c != '\0'; c++)
    if (*c == '"')
      g_string_append (out, "&quot;");
    else if (strchr ("\t\n\r", *c) != NULL)
      g_string_append_printf (out, "&#%d;", *c);
    else
      g_string_append_c (out, *c);
  g_string_append_c (out, '"');
}

/* HTML takes the numbers 128 to 159 as Windows does, so that 146 is an apostrophe. */
static gunichar
get_numbered (gunichar number)
{
  g_autofree char *text =
    number >= 0x80 && number < 0xa0
      ? g_convert (&(char){ (char) number }, 1, "UTF-8", "CP1252", NULL, NULL, NULL)
      : NULL;

  return text != NULL ? g_utf8_get_char (text) : number;
}

/* The character that a reference such as "&eacute;" stands for, or 0. libxml2 offers its table of
 * names only through its HTML parser, which leaves an unknown name as several characters. */
static gunichar
get_named (const char *reference)
{
  g_autofree char *html = g_strconcat ("<p>", reference, NULL);
  g_autoptr (xmlDoc) document =
    htmlReadDoc ((const xmlChar *) html, NULL, NULL, HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
  xmlChar *content = xmlNodeGetContent (xmlDocGetRootElement (document));
  const char *text = (const char *) content;
  gunichar c = text != NULL && g_utf8_strlen (text, -1) == 1 ? g_utf8_get_char (text) : 0;

  xmlFree (content);

  return c;
}

static gboolean
append_referred (const GMatchInfo *match, GString *out, gpointer data)
{
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *name = g_match_info_fetch (match, 1);
  gboolean is_hex = g_ascii_tolower (name[1]) == 'x';
  gunichar c = *name == '#'
                 ? get_numbered (g_ascii_strtoull (name + 1 + is_hex, NULL, is_hex ? 16 : 10))
                 : get_named (whole);

  if (c != 0 && g_unichar_validate (c))
    g_string_append_unichar (out, c);
  else
    g_string_append (out, whole);

  return FALSE;
}

char *
lw_html_unescape (const char *text)
{
  /* As bytes, or all of the text would be validated again after each match. */
  g_autoptr (GRegex) reference = g_regex_new ("&([a-z][a-z0-9]{1,7}|#[0-9]{1,7}|#x[0-9a-f]{1,6});",
                                              G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);

  init_libxml ();

  return g_regex_replace_eval (reference, text, -1, 0, 0, append_referred, NULL, NULL);
}
