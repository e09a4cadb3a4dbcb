"""The model's classes, and the ways in which a written word may be said."""
import collections
import functools
import re
import subprocess
from pathlib import Path

# In the order of core/audio/speech/lw-phones.c.
PHONES = """
    AA AE AH AO AW AX AY B CH D DH EH ER EY F G HH IH IY JH
    K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH
""".split()
INDEX = {name: i for i, name in enumerate(PHONES)}
SILENCE = len(PHONES)

# A phone has three states, for its thirds. Silence has one, which is the last.
N_STATES = 3 * SILENCE + 1

IPA_TABLE = Path(__file__).parent.parent / "tables" / "ipa-phones.tsv"
CMU_DICTIONARY = Path("/usr/share/festival/dicts/cmu/cmudict-0.4.out")

WEAK_FORMS = {
    "a": "AX,EY",
    "am": "AX M",
    "an": "AX N,AE N",
    "and": "AX N D,AX N,AE N,AE N D",
    "are": "ER",
    "as": "AX Z",
    "at": "AX T",
    "but": "B AX T",
    "can": "K AX N",
    "for": "F ER",
    "from": "F ER M,F R AX M",
    "had": "HH AX D,AX D",
    "has": "HH AX Z,AX Z",
    "have": "HH AX V,AX V",
    "he": "IY",
    "her": "ER",
    "him": "IH M",
    "his": "IH Z",
    "into": "IH N T AX",
    "of": "AX V,AX",
    "or": "ER",
    "than": "DH AX N",
    "that": "DH AX T",
    "the": "DH AX,DH IY",
    "them": "DH AX M",
    "to": "T AX,T UW",
    "was": "W AX Z,W AH Z",
    "your": "Y ER",
}

Pronunciation = tuple[int, ...]
Lexicon = dict[str, list[Pronunciation]]


def split_words(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)*", text.lower())


def parse(names: str) -> Pronunciation:
    return tuple(INDEX[name] for name in names.split() if name != "-")


def ask_espeak(words: list[str], language: str) -> list[Pronunciation]:
    rows = [
        line.split("\t") for line in IPA_TABLE.read_text().splitlines() if line and line[0] != "#"
    ]
    table = {
        ipa: parse(names) for scope in ("*", language) for code, ipa, names in rows if code == scope
    }
    letter = re.compile("|".join(map(re.escape, sorted(table, key=len, reverse=True))))
    lines = subprocess.run(
        ["espeak-ng", "-q", "--ipa", "-s", "450", "-v", "en-us" if language == "en" else language],
        input="".join(f"{word}\n" for word in words),
        capture_output=True,
        text=True,
        check=True,
    ).stdout.splitlines()
    said = []
    for _, line in zip(words, lines, strict=True):
        bare = re.sub(r"\(.*?\)|[ˈˌ]", "", line)  # without stress, or changes of voice
        phones = [phone for ipa in letter.findall(bare) for phone in table[ipa]]
        said.append(
            tuple(phone for i, phone in enumerate(phones) if i == 0 or phone != phones[i - 1])
        )
    return said


@functools.cache
def read_cmu_dictionary() -> Lexicon:
    lexicon: Lexicon = collections.defaultdict(list)
    for word, syllables in re.findall(
        r'^\("(.+?)" \w+ (.*)$', CMU_DICTIONARY.read_text(), re.MULTILINE
    ):
        lexicon[word].append(parse(" ".join(re.findall("[a-z]+", syllables)).upper()))
    return lexicon


def list_english_variants(word: str, first: Pronunciation) -> list[Pronunciation]:
    """Readers reduce small words and drop a T or D that ends a cluster, and labels must follow."""
    known = [
        first,
        *read_cmu_dictionary().get(word, []),
        *map(parse, WEAK_FORMS.get(word, "").split(",")),
    ]
    clipped = [
        way[:-1]
        for way in known
        if len(way) > 2
        and PHONES[way[-1]] in ("T", "D")
        and PHONES[way[-2]] in ("N", "S", "K", "F", "L", "Z")
    ]
    return sorted({way for way in known + clipped if way})


def make_lexicon(words: set[str], language: str) -> Lexicon:
    ordered = sorted(words)
    return {
        word: list_english_variants(word, way) if language == "en" else [way] if way else []
        for word, way in zip(ordered, ask_espeak(ordered, language))
    }
