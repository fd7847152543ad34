"""Tells old encodings apart by which one spells a file's words as names are spelt.

Detectors such as charset-normalizer need paragraphs of prose, and a roster has a few accented names. Here each reading
is charged for what is unusual in it: a rare letter, a sign or a capital inside a word, a letter in the wrong company.
"""

import re
from itertools import islice

# What each is charged for being the rarer kind of file.
CODE_PAGES = {
    "windows-1252": 0.0,
    "mac-roman": 1.0,
    "windows-1250": 1.0,
    "windows-1251": 1.0,
    "windows-1254": 1.6,
    "windows-1253": 1.6,
    "cp850": 2.0,
    "iso-8859-2": 2.0,
    "windows-1257": 2.2,
    "windows-1255": 2.5,
    "windows-1256": 2.5,
    "cp852": 3.0,
    "mac-latin2": 3.0,
    "koi8-r": 3.0,
    "cp866": 3.0,
}
# Each language's letters beyond ASCII: the usual ones, and the rare ones.
LATIN = {
    "French": ("éèçëï", "êôîâàûùüœÿ"),
    "Spanish": ("áéíóúñ", "ü"),
    "Catalan": ("àéíóú", "èòïçü"),
    "Portuguese": ("ãáéíóçâ", "êôúà"),
    "Italian": ("òàù", "èéì"),
    "German": ("äöüß", "é"),
    "Swedish": ("åäö", "é"),
    "Danish": ("æøå", "é"),
    "Icelandic": ("áóíö", "ðéúýþæ"),
    "Polish": ("łóśżńęą", "ćź"),
    "Czech": ("áéíčřšžěý", "ůňťďú"),
    "Slovak": ("áéíčšžý", "ľňťďúôóä"),
    "Hungarian": ("áéóöőüí", "úű"),
    "Croatian": ("čćšž", "đ"),
    "Romanian": ("ăşţ", "âî"),
    "Turkish": ("çğıöşüİ", "â"),
    "Lithuanian": ("ėšžčū", "ąęįų"),
    "Latvian": ("āēīšņ", "ūčžļķģ"),
    "Estonian": ("äüö", "õšž"),
}
OTHER_SCRIPTS = {
    "Cyrillic": ("абвгдеиклмнопрстуяйьіч", "жзфхцшщъыэюёїєґјљњћђџў"),
    "Greek": ("αάεέηήιίοόυκλμνπρστςγδωώύ", "βζθξφχψϊϋΐ"),
    "Hebrew": ("אבדהוילמםנןרשתכח", "גזטךסעפףצץק"),
    "Arabic": ("ابةتحدرسعفلمنهويأ", "ءآؤإئثجخذزشصضطظغقكىپچژگک"),
}
USUAL = 1.0
RARE = 1.8
ANOTHER_LANGUAGE = 1.5  # than most of the file's words
ODD = 4.0
UNKNOWN = 7.0
VOWELS = "aeiouyáéíóúýàèìòùäëïöüãõâêîôûåæøąęěůőűăı"
ODD_SPELLING = re.compile(
    rf"""
      [ñ](?![{VOWELS}]) | (?<![{VOWELS}])ñ(?<!^ñ) | ń[{VOWELS}] | ^ń
    | [èìòù][{VOWELS}] | [aeo]è$ | ^[èìòù]. | [aeou][ìù] | [aeo]ò | iæ | æ$ | [aeou]æ | [aeiou]ø | ø[aeiouáíé]
    | (?<![{VOWELS}])[řč](?![{VOWELS}]|$)(?<!^č)(?<!rč) | ă[oe] | ^[ßðğãõąęůě] | [{VOWELS}]ý | .þ[^{VOWELS}] | þ$
    | (?<=[^{VOWELS}])[šż](?=[^{VOWELS}]) | ^ż[st] | ^ý | [aeo][âå] | [ei]á$ | áo | õ$ | õ[^aeiu].*õ
    | ê$ | ç[eéi](?<!^ç.)$ | ς. | σ$ | [άέήίόύώ].*[άέήίόύώ] | ^[ьъы] | [ךםןףץة].
    | [бвгджзйклмнпрстфхцчшщ]{{4}} | [бвгджзклмнпрстфхцчшщ]й | [аеиоуыэюя][ьъы] | [βγδζθκλμνξπρστφχψ]{{4}}
    """,
    re.VERBOSE,
)
# Signs that people type beside words, and the one that they type inside them.
SIGNS = "\xa0‘’“”„«»–—…•·€£°ºª¿¡§×"
APOSTROPHES = "’´"
WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
MOST_WORDS = 150
LONGEST_WORD = 30
# A reading must win by this much, and cost no more than this for each letter beyond ASCII.
CLEAR_LEAD = 0.5
OLD_MAC_LINES = 2.5  # in favour of a Mac's encodings, where lines end as they did there
PLAUSIBLE = 3.6
# Chinese or Korean can pass for a clumsy word in any alphabet, so a file that may be either must fit better.
PLAUSIBLE_BESIDE_PAIRS_OF_BYTES = 1.25


def likeliest(data: bytes) -> list[str]:
    """The encodings that fit best: one if it is clear, several if they read differently, and none if all fit badly."""
    accented = (found[0][:LONGEST_WORD] for found in WORD.finditer(data) if not found[0].isascii())
    words = list(dict.fromkeys(islice(accented, MOST_WORDS)))
    readings: dict[str, tuple[float, str]] = {}
    has_mac_lines = b"\r" in data and b"\n" not in data
    for encoding, rarity in CODE_PAGES.items():
        if has_mac_lines and encoding.startswith("mac"):
            rarity -= OLD_MAC_LINES
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if text not in readings:
            readings[text] = (rarity + _cost([word.decode(encoding) for word in words]), encoding)
    ranked = sorted(readings.values())
    lowest = ranked[0][0]
    letters = sum(byte > 127 for word in words for byte in word)
    in_pairs = all(re.fullmatch(rb"(?:[\xa1-\xfe]{2}){2,}", word) for word in words)
    if lowest > (PLAUSIBLE_BESIDE_PAIRS_OF_BYTES if in_pairs else PLAUSIBLE) * letters + 1:
        return []
    return [encoding for cost, encoding in ranked if cost < lowest + CLEAR_LEAD]


def _cost(words: list[str]) -> float:
    shape = 0.0
    totals = dict.fromkeys([*LATIN, *OTHER_SCRIPTS], 0.0)
    for word in words:
        shape += _cost_of_signs(word)
        for run in "".join(one if _is_letter(one) else " " for one in word).split():
            if run.isascii():
                continue
            shape += _cost_of_shape(run)
            costs = {language: _cost_in(language, run) for language in totals}
            as_foreign = min(costs.values()) + ANOTHER_LANGUAGE
            for language, cost in costs.items():
                totals[language] += min(cost, as_foreign)
    return shape + min(totals.values())


def _is_letter(character: str) -> bool:
    return character.isalpha() and character not in SIGNS


def _cost_of_signs(word: str) -> float:
    cost = 0.0
    for place, sign in enumerate(word):
        if _is_letter(sign):
            continue
        before = word[:place][-1:]
        after = word[place + 1 : place + 2]
        if sign == "\xa0":
            cost += USUAL if not after.islower() else ODD
        elif sign in APOSTROPHES and place == 1 and after.isupper():
            cost += USUAL / 2
        elif before and after:
            is_elision = sign in APOSTROPHES and (after.isupper() or place == 1 or word[place + 1 :] == "s")
            cost += RARE if is_elision or (sign in "–—" and after.isupper()) else UNKNOWN
        elif sign in SIGNS and not (before or after):
            cost += USUAL / 2
        elif sign in SIGNS:
            cost += ODD if after.islower() or (before.islower() and sign not in "’”»…") else RARE
        else:
            cost += UNKNOWN if before or after else ODD
    return cost


def _cost_of_shape(word: str) -> float:
    cost = ODD * len(ODD_SPELLING.findall(word.lower()))
    if word[0].islower() and not word[0].isascii() and len(word) > 1:
        cost += RARE
    if not word.replace("ß", "").isupper():
        cost += ODD * sum(letter.isupper() and not letter.isascii() for letter in word[1:])
        cost += ODD * (word[0].islower() and word[1:2].isupper())
    return cost


def _cost_in(language: str, word: str) -> float:
    if language == "Portuguese":  # which has õ only here, where Hungarian has ő anywhere
        word = word.replace("õe", "ãe").replace("ÕE", "ÃE")
    letters = [letter if letter == "İ" else letter.lower() for letter in word if not letter.isascii()]
    if language in LATIN:
        usual, rare = LATIN[language]
        fits = len(letters) < 3 or len(letters) <= 0.7 * len(word)
    else:
        usual, rare = OTHER_SCRIPTS[language]
        fits = len(letters) == len(word)
    if not fits:
        return UNKNOWN * len(letters)
    return sum(USUAL if letter in usual else RARE if letter in rare else UNKNOWN for letter in letters)
