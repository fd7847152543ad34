"""What the words at the top of a column say that it holds, in English, Spanish, French, German and Uyghur."""

import re
from dataclasses import dataclass
from functools import lru_cache

from core.text import searchable

LONGEST_HEADING = 200

# Each word that a heading may use, without accents, and what it means.
VOCABULARY = {
    "team": "team teams pair pairs partnership couple entry mannschaft mannschafts paar paare paarung equipe "
    "equipes paire paires binome doublette equipo equipos pareja parejas duo squadra coppia dupla lag команда",
    "player": "player member participant person entrant captain attendee competitor spieler spielerin teilnehmer "
    "teilnehmerin mitglied kapitan joueur joueuse participante membre capitaine jugador jugadora miembro socio "
    "integrante capitan giocatore jogador speler spelare игрок p",
    "players": "players members participants people entrants attendees spielerinnen teilnehmende mitglieder "
    "joueurs joueuses membres jugadores jugadoras participantes miembros socios integrantes",
    "partner": "partner partners partnering teammate partnerin mitspieler mitspielerin spielpartner spielpartnerin "
    "partenaire coequipier coequipiere equipier companero companera acompanante compagno compagna parceiro",
    "first": "firstname forename forenames given vorname vornamen rufname prenom prenoms voornaam fornamn imie",
    "last": "lastname last surname surnames family nachname familienname zuname apellido apellidos cognome "
    "achternaam sobrenome apelido efternamn nazwisko",
    "1": "1 01 1st 1er 1ere one first primer primero primera uno premier premiere erster erste eins",
    "2": "2 02 2nd 2e 2eme two second segundo segunda dos deuxieme seconde zweiter zweite zwei",
    "3": "3 03 3rd 3e 3eme three third tercer tercero troisieme dritter dritte",
    "name": "name names fullname nom noms nombre nombres namen nome naam namn",
    "number": "nr no num number numero nummer id",
    "other": "email mail courriel correo phone telephone mobile cell tel telefon telefono handy movil portable "
    "address adresse direccion anschrift club verein town city ville ciudad ort wohnort country pays pais land "
    "paid payment fee amount paye pagado cuota bezahlt notes note comment comments remarks remarques "
    "commentaire notas observaciones comentarios bemerkung bemerkungen date time timestamp fecha datum "
    "zeitstempel horodateur temporal rating rank seed level elo niveau nivel score points puntos punkte age "
    "edad alter gender sex sexe sexo geschlecht table mesa tisch status membership licence license licencia "
    "lizenz emergency contact dietary diet middle initial initials title event tournament torneo tournoi "
    "turnier file",
    "": "full complete your my of the s and or what is who are you please enter optional required doubles "
    "de del la el los las tu su y cual es completo opcional du d l le les des votre ton et quel est complet "
    "facultatif der die das dein deine deines ihr ihre ihres und wie ist lautet vollstandiger voller",
}
# As they are spelt, with the endings that a heading gives them.
IN_UYGHUR = {
    "team": "كوماندا كوماندىسى جۈپ",
    "player": "ئويۇنچى ئەزا قاتناشقۇچى",
    "players": "ئويۇنچىلار ئەزالار قاتناشقۇچىلار",
    "partner": "شېرىك شېرىكى",
    "last": "فامىلە فامىلىسى",
    "1": "بىرىنچى",
    "2": "ئىككىنچى",
    "name": "ئىسىم ئىسمى نام نامى",
    "number": "نومۇرى",
    "other": "نومۇر ئورنى ھالىتى تېلېفون ئېلخەت ئادرېس كۇلۇب ئۈستەل چېسلا ئىزاھات",
}
MEANING = {
    word: meaning
    for meaning, words in [*VOCABULARY.items(), *IN_UYGHUR.items()]
    for word in searchable(words).split()
}
# A number only at the end of a heading, since each is also a word.
LETTERED = {"a": "1", "i": "1", "b": "2", "ii": "2", "c": "3", "iii": "3"}
# A team may be called “The Players”, but a column seldom is.
ARTICLES = {"the", "los", "las", "les", "die", "el", "la", "le"}
PHRASES = [
    (re.compile(pattern), words)
    for pattern, words in {
        r"\b(first (name )?(and )?last( name)?|last first|vor (und )?(nach|zu)name)\b": "fullname",
        r"\b(first|given|christian) names?\b|\bnombre de pila\b": "firstname",
        r"\b(last|family|second) names?\b|\bnom de famille\b": "lastname",
        r"\b(play|playing|partnered|paired) with\b|\bcon quien\b|\bavec qui\b|\bmit wem\b": "partner",
        r"\b(tu|su) pareja\b|\bteam mate\b|\bwho is partnering\b": "partner",
        r"\b(como te llamas|como se llama( usted)?|wie heisst du|wie heissen sie|comment vous appelez vous)\b": "name",
        r"\b(team|mannschafts|paar|spieler|partner|teilnehmer|player)(name|namen|nummer|nr)\b": r"\1 \2",
        r"\b(other (player|person)|otro jugador|autre joueur|anderer spieler)\b": "partner",
        r"^who are you ?$|\bwhat (should|shall|do) we call you\b": "name",
        r"\bwho (are|will) you (be )?bring(ing)?\b": "partner",
        r"\b(for|in|at|para|en|pour|au|fur|im|beim)( \w+)? (event|tournament|torneo|tournoi|turnier)\b": "",
        r"\bcomment (t appelles tu|tu t appelles)\b": "name",
        r"^if (so|yes) who(m)? ?$": "partner",
        r"\bif you (have|want|need) one\b": "",
        searchable("ئىسىم فامىلىسى"): "fullname",
        r"\be mail\b": "email",
        r"\buser ?name\b": "user name",
    }.items()
]
# “Spieler/in”, “Jugador(a)” and “Joueur·se”.
EITHER_SEX = re.compile(r"(?<=[rot])(?:[/*:·(]-?(?:in|innen|a|as|e|se|euse)\b\)?)")
HINT = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]|(?:[?:\n]| [-–—] | e\.?g\b| z\. ?B\.)(.*)", re.DOTALL)
# “Member?” and “Captain (y/n)” ask about a player, and not for one.
YES_OR_NO = re.compile(r"^¿?\w+ ?\?|\b(?:y|yes|s|s[ií]|o|oui|j|ja) ?/ ?(?:n|no|non|nein)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Heading:
    """What one heading says."""

    # "team", "number" (of a team), "player", "partner", "name" (of whom, it does not say), "other", or "" if unknown.
    kind: str = ""
    seat: int = 0  # which player, where it has a number
    part: str = ""  # "first" or "last", for part of a name
    is_exact: bool = False  # every word was understood, outside any hint
    words: frozenset[str] = frozenset()
    meanings: frozenset[str] = frozenset()

    @property
    def names_people(self) -> bool:
        """Whether the column would hold players' names."""
        return self.kind in ("player", "partner", "name")

    @property
    def has_role(self) -> bool:
        """Whether it is plainly the heading of teams or players."""
        return self.is_exact and (self.names_people or self.kind == "team")


def heading_of(text: str) -> Heading:
    """What a cell would say, if it were a heading."""
    return _heading_of(text) if text and len(text) <= LONGEST_HEADING else Heading()


@lru_cache(maxsize=2000)
def _heading_of(text: str) -> Heading:
    text = EITHER_SEX.sub("", text)
    words = _words(HINT.sub(" ", text))
    is_exact = bool(words) and words[0] not in ARTICLES and None not in _meanings(words)
    meanings = _meanings(words)
    for hint in HINT.finditer(text):
        said = [meaning for meaning in _meanings(_words(hint[hint.lastindex or 0])) if meaning != ""]
        # A heading has one number: in “Player 2 (first)”, the word is part of a name.
        if {"1", "2", "3"} & set(meanings):
            said = ["first" if meaning == "1" else meaning for meaning in said]
        # “(surname)” and “(e-mail)” say what the column is. “(club members only)” is advice.
        if None not in said and (len(said) == 1 or not {"other", "number"} & set(said)):
            meanings += said
    known = {meaning for meaning in meanings if meaning}
    # In “First” and “Player 2 first”, the word is part of a name.
    if "first" in words and (known == {"1"} or meanings.count("1") > 1 or known & {"2", "3"}):
        meanings.remove("1")
        known = {meaning for meaning in meanings if meaning} | {"first"}
    if YES_OR_NO.search(text) and known == {"player"}:
        known.add("other")
    seats = sorted(known & {"1", "2", "3"})
    parts = known & {"first", "last"}
    is_whole = len(parts) > 1 or ("name" in known and bool({"y", "et", "and", "und"} & set(words)))
    return Heading(
        kind="" if len(seats) > 1 or words == ["p"] else _kind(known, bool(seats)),
        seat=int(seats[0]) if seats else 0,
        part="" if is_whole or not parts else parts.pop(),
        is_exact=is_exact,
        words=frozenset(words),
        meanings=frozenset(known),
    )


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)
    text = re.sub(r"['’`´]", " ", text)
    text = re.sub(r"#|\b[Nn]\.?[°º]", " nr ", text)
    plain = re.sub(r"[\W_]+", " ", searchable(text))
    for pattern, words in PHRASES:
        plain = pattern.sub(words, plain)
    return re.findall(r"\d+(?:(?:st|nd|rd|ere|er|eme|e)\b)?|[^\W\d]+", plain)


def _meanings(words: list[str]) -> list[str | None]:
    meanings = [MEANING.get(word) for word in words]
    for place, word in enumerate(words):
        follows_a_noun = place > 0 and meanings[place - 1] in (
            "player",
            "partner",
            "name",
            "first",
            "last",
            "team",
        )
        if word in LETTERED and follows_a_noun:
            meanings[place] = LETTERED[word]
    return meanings


def _kind(meanings: set[str], is_numbered: bool) -> str:
    is_person = bool(meanings & {"player", "players", "partner", "first", "last"})
    if "other" in meanings:
        return "other"
    if "number" in meanings and not (is_numbered and is_person):
        return "number" if "team" in meanings and not is_person else "other"
    if "partner" in meanings:
        return "partner"
    if is_person:
        return "player"
    if "team" in meanings:
        return "" if is_numbered else "team"
    return "name" if "name" in meanings else ""
