"""All that differs from one language to another, as data.

No other module names a language, except taboo.py.
A model that was built for a language records its code. Any other model is read as ENGLISH is.
"""

from __future__ import annotations

from typing import NamedTuple

from predictor.text.characters import compose, fold

QWERTY = "qwertyuiop asdfghjkl zxcvbnm"


class Language(NamedTuple):
    """How one language is written and typed. Each list is a string with spaces between its items.

    Attributes:
        code: Its name in wordfreq and in `--model`.
        name: Its name in English.
        dictionary: The usual name of its Hunspell dictionary.
        package: The Debian package of that dictionary, if there is one.
        keyboard: The rows of letters on its keyboard.
        stand_ins: What is typed for a letter by someone who lacks its key: "ä:ae". Leaving out an
            accent needs no entry.
        sounds: Sets of letters that sound alike: "b:v".
        optional: Letters that writers are free to write in a plainer way: "ё:е".
        folded: Letters that wordfreq's case folding has replaced: "ß:ss".
        former: Letters that a spelling reform has replaced in some words: "ß:ss". Older texts
            rightly have them, so such a word is reported and not changed.
        abbreviations: The words after which a full stop does not end the sentence.
        titles: The words that stand before a person's name.
        never_doubled: Common words that stand twice in a row only by mistake.
        loans: The forms that an English word takes in it: "ge-t" makes "gemergt" of "merge".
        elisions: The words whose apostrophe ends them, as the "l" of "l'homme".
        vowels: The letters that may follow an elision.
        openers: The marks that stand before a sentence's first word, which still has its capital.
        digraph: Two letters that take their capitals together: the "ij" of "IJsland".
        has_dotless_i: Whether "I" is the capital of "ı", and "İ" that of "i".
        has_dotted_ordinals: Whether "3." is "third".
        has_name_endings: Whether any name takes its endings after an apostrophe: "Ankara'da".
        has_compounds: Whether words are freely joined into new ones.
    """

    code: str
    name: str
    dictionary: str
    package: str = ""
    keyboard: str = QWERTY
    stand_ins: str = ""
    sounds: str = ""
    optional: str = ""
    folded: str = ""
    former: str = ""
    abbreviations: str = ""
    titles: str = ""
    never_doubled: str = ""
    loans: str = ""
    elisions: str = ""
    vowels: str = ""
    openers: str = ""
    digraph: str = ""
    has_dotless_i: bool = False
    has_dotted_ordinals: bool = False
    has_name_endings: bool = False
    has_compounds: bool = False

    def fold(self, word: str) -> str:
        """The key of a word in a model of this language."""
        return fold(compose(word).replace("I", "ı") if self.has_dotless_i else word)

    def upper(self, text: str) -> str:
        """The text in capitals."""
        return (text.replace("i", "İ") if self.has_dotless_i else text).upper()

    def initial(self, word: str) -> str:
        """The start of a word that takes the capital: its first letter, or the digraph."""
        return word[: 2 if self.digraph and word[:2].lower() == self.digraph else 1]

    def plain(self, word: str) -> str:
        """A word with its optional letters written plainly. All of its spellings give the same."""
        for letter, plain in alternatives(self.optional):
            word = word.replace(letter, plain)
        return word

    def ornate(self, word: str) -> str:
        """A word with an optional letter wherever one could stand: "sœur" for "soeur"."""
        for letter, plain in alternatives(self.optional):
            word = word.replace(plain, letter)
        return word

    def is_former_spelling(self, typed: str, meant: str) -> bool:
        """Whether a word is another as it was spelt before a reform: "daß" for "dass"."""
        return any(typed.replace(old, new) == meant for old, new in alternatives(self.former))

    def is_elided(self, word: str) -> bool:
        """Whether a word is like "l'", which the next word follows with no space."""
        return word[-1:] in ("'", "’") and fold(word[:-1]) in self.elisions.split()

    def without_elision(self, word: str) -> str:
        """What follows the elision that a word starts with, if it has one: "eau" for "l'eau"."""
        first, apostrophe, rest = word.replace("’", "'").partition("'")
        return rest if rest and self.is_elided(first + apostrophe) else word

    def joined(self, words: list[str]) -> str:
        """Words as they are written one after another."""
        return "".join([word if self.is_elided(word) else word + " " for word in words]).rstrip(" ")


def alternatives(items: str) -> list[list[str]]:
    """A list such as "ä:ae ß:ss", taken apart."""
    return [item.split(":") for item in items.split()]


ENGLISH = Language(
    "en",
    "English",
    "en_US",
    "hunspell-en-us",
    abbreviations="mr mrs ms dr st vs jr sr mt prof gen col lt sgt rev sen gov capt fig vol cf",
)

_QWERTZ = "qwertzuiop asdfghjkl yxcvbnm"
_SOUTH_SLAVIC = "qwertzuiopšđ asdfghjklčćž yxcvbnm"
_SWEDISH = "qwertyuiopå asdfghjklöä zxcvbnm"

# Chinese and Japanese are missing, as they have no spaces between words. So is Korean, whose
# syllables are too many for the corrector's alphabet.
_ALL = [
    ENGLISH,
    Language(
        "de",
        "German",
        "de_DE",
        "hunspell-de-de",
        keyboard="qwertzuiopü asdfghjklöä yxcvbnm",
        stand_ins="ä:ae ö:oe ü:ue ß:ss",
        sounds="i:ie:ih e:ä:eh:ee a:ah:aa o:oh u:uh eu:äu ei:ai s:ss:ß f:v:ph d:t:dt t:th g:k:ch "
        "k:ck:c z:tz:ts b:p x:chs:ks ü:y i:y v:w e:a",
        folded="ß:ss",
        former="ß:ss",
        abbreviations="abb abs abt allg anm bd bspw bzgl bzw ca d dr ebd ehem eigtl einschl etc "
        "evtl ff fr geb gegr gem ggf h hr hrsg inkl insb jh kap lt max min mio mrd nr o prof s sog "
        "st std str tel u usw v vgl vs z zzgl",
        titles="herr herrn frau familie dr prof hr fr",
        never_doubled="aber als am an auch auf aus bei beim bin bis dann dass dich dir du durch er "
        "eine einem einen einer es für gegen habe hat hatte ich im in ins ist kann man mich mir "
        "mit nach nicht noch oder schon sich sind über und uns vom von war weil wenn wir wird "
        "wurde zum zur",
        loans="ge-t ge-d ge-et ge-te ge-ten -t -et -te -st -en",
        has_dotted_ordinals=True,
        has_compounds=True,
    ),
    Language(
        "es",
        "Spanish",
        "es_ES",
        "hunspell-es",
        keyboard="qwertyuiop asdfghjklñ zxcvbnm",
        sounds="b:v ll:y ñ:ni c:s:z g:j x:s:cc c:k:qu i:y m:n r:rr a:ha e:he i:hi o:ho u:hu",
        abbreviations="aprox art av avda cap dr dra dña ee ej etc lic n núm p pág págs prof sr sra "
        "sres srta sta sto tel ud uds uu vol vs",
        titles="señor señora señorita don doña sr sra srta dr dra",
        never_doubled="a al con cuando de del desde el en entre es esta está ha han hasta hay la "
        "las le lo los me nos o pero por porque que se sin su sus te un y",
        loans="-ear -eado -eada -eando -eo -ea -eas -eó -eé -eamos -ero",
        openers="¿¡",
    ),
    Language(
        "fr",
        "French",
        "fr_FR",
        "hunspell-fr",
        keyboard="azertyuiop qsdfghjklmù wxcvbn",
        sounds="é:er:ez:ai è:ai:ei:ê o:au:eau an:en in:ain:ein s:ss:c:ç s:z s:x f:ph g:j:ge "
        "c:qu:k i:y t:th m:n ti:ssi",
        optional="œ:oe æ:ae",
        abbreviations="apr av bd cf chap dr env etc ex fig mgr mlle mm mme p pp pr st ste tél vol",
        titles="monsieur madame mademoiselle m mme mlle dr",
        never_doubled="à au aux avec ce ces cette dans de des du et il ils je la le les ma mais me "
        "mes mon ne ou par pour que sa sans se ses sont sur te un une",
        loans="-er -é -ée -és -ez -ais -ait -eur",
        elisions="c d j l m n s t qu jusqu lorsqu puisqu quoiqu",
        vowels="aàâæeéèêëhiîïoôœuùûy",
    ),
    Language(
        "ru",
        "Russian",
        "ru_RU",
        "hunspell-ru",
        keyboard="йцукенгшщзхъ фывапролджэ ячсмитьбю",
        sounds="а:о е:и:я е:э и:ы о:ё з:с д:т б:п в:ф г:к ж:ш ш:щ ь:ъ тся:ться:ца ч:чь ш:шь у:ю",
        optional="ё:е",
        abbreviations="в вв г гг д др е им к кв коп млн млрд н напр обл п пр проф р рис руб с св "
        "см ст стр т тел тыс ул ч э",
        never_doubled="без бы был была было в для до если же за из или к когда мы на не но от по "
        "под при с у через что чтобы",
    ),
    Language(
        "tr",
        "Turkish",
        "tr_TR",
        "hunspell-tr",
        keyboard="qwertyuıopğü asdfghjklşi zxcvbnmöç",
        stand_ins="ı:i",
        optional="â:a î:i û:u",
        sounds="ğ:y d:t b:p c:ç s:z k:g:ğ a:e ı:i:u:ü m:n",
        abbreviations="alb apt av bkz cad doç dr hz mah no örn prof s sn sok tel vb vd vs yrd yy",
        titles="sayın bay bayan sn dr prof",
        never_doubled="ama ancak bu çünkü gibi için ile ise ve veya",
        loans="-lemek -lamak -ledim -ladım -ledi -ladı -ler -lar -leri -ları",
        has_dotless_i=True,
        has_name_endings=True,
        has_dotted_ordinals=True,
    ),
    Language("ar", "Arabic", "ar", "hunspell-ar", "ضصثقفغعهخحجد شسيبلاتنمكط ئءؤرىةوزظ"),
    Language("bg", "Bulgarian", "bg_BG", "hunspell-bg", "уеишщксдзц ьяаожгтнвмч юйъэфхпрлб"),
    Language("bn", "Bengali", "bn_BD", "hunspell-bn", ""),
    Language("ca", "Catalan", "ca", "hunspell-ca", elisions="d l m n s t", vowels="aàeéèhiíoóòuú"),
    Language("cs", "Czech", "cs_CZ", "hunspell-cs", _QWERTZ, has_dotted_ordinals=True),
    Language(
        "da",
        "Danish",
        "da_DK",
        "hunspell-da",
        "qwertyuiopå asdfghjklæø zxcvbnm",
        "æ:ae ø:oe å:aa",
        has_dotted_ordinals=True,
        has_compounds=True,
    ),
    Language("el", "Greek", "el_GR", "hunspell-el", "ςερτυθιοπ ασδφγηξκλ ζχψωβνμ", folded="ς:σ"),
    Language("fa", "Persian", "fa_IR", "myspell-fa", "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزرذدپو"),
    Language("fi", "Finnish", "fi_FI", "", _SWEDISH, has_dotted_ordinals=True, has_compounds=True),
    Language("fil", "Filipino", "tl", "myspell-tl"),
    Language("he", "Hebrew", "he_IL", "hunspell-he", "קראטוןםפ שדגכעיחלךף זסבהנמצתץ"),
    Language("hi", "Hindi", "hi_IN", "hunspell-hi", ""),
    Language(
        "hu",
        "Hungarian",
        "hu_HU",
        "hunspell-hu",
        "qwertzuiopőú asdfghjkléáű yxcvbnm",
        has_dotted_ordinals=True,
        has_compounds=True,
    ),
    Language("id", "Indonesian", "id_ID", "hunspell-id"),
    Language(
        "is",
        "Icelandic",
        "is_IS",
        "hunspell-is",
        "qwertyuiopð asdfghjklæ zxcvbnmþ",
        "þ:th ð:d æ:ae",
        has_dotted_ordinals=True,
        has_compounds=True,
    ),
    Language(
        "it",
        "Italian",
        "it_IT",
        "hunspell-it",
        "qwertyuiopè asdfghjklòàù zxcvbnm",
        elisions="c d l m n s t v un all dall dell nell sull quell quest",
        vowels="aàeéèhiìoòuù",
    ),
    Language("lt", "Lithuanian", "lt_LT", "hunspell-lt"),
    Language("lv", "Latvian", "lv_LV", "hunspell-lv", has_dotted_ordinals=True),
    Language("mk", "Macedonian", "mk_MK", "", "љњертѕуиопшѓ асдфгхјклчќж зџцвбнм"),
    Language("ms", "Malay", "ms_MY"),
    Language(
        "nb",
        "Norwegian",
        "nb_NO",
        "hunspell-no",
        "qwertyuiopå asdfghjkløæ zxcvbnm",
        "æ:ae ø:oe å:aa",
        has_dotted_ordinals=True,
        has_compounds=True,
    ),
    Language(
        "nl",
        "Dutch",
        "nl",
        "hunspell-nl",
        sounds="d:t:dt ei:ij au:ou c:k c:s s:z g:ch f:v i:ie",
        titles="heer meneer mevrouw familie dhr mevr",
        never_doubled="als ben bij de dit een en hebben heb heeft hij ik kan maar met naar niet "
        "nog of omdat ook te tot van we wij wordt",
        loans="ge-d ge-t ge-de ge-te -t -en -de -te -je",
        digraph="ij",
        has_compounds=True,
    ),
    Language(
        "pl",
        "Polish",
        "pl_PL",
        "hunspell-pl",
        stand_ins="ł:l",
        sounds="ó:u ż:rz h:ch",
        titles="pan pani pana panu panią panem",
        never_doubled="ale bez by czy dla do i jest na od oraz po pod przed przez przy są się w z "
        "za ze że żeby",
        loans="-ować -ował -owany -uje -uję -uj -a -u -em -i -ie -y -ów -ach -ami -owy",
    ),
    Language("pt", "Portuguese", "pt_BR", "hunspell-pt-br", sounds="s:ss:ç:c s:z x:ch g:j"),
    Language("ro", "Romanian", "ro_RO", "hunspell-ro"),
    Language(
        "sh",
        "Serbo-Croatian",
        "hr_HR",
        "hunspell-hr",
        _SOUTH_SLAVIC,
        "đ:dj",
        has_dotted_ordinals=True,
    ),
    Language("sk", "Slovak", "sk_SK", "hunspell-sk", _QWERTZ, has_dotted_ordinals=True),
    Language("sl", "Slovenian", "sl_SI", "hunspell-sl", _SOUTH_SLAVIC, has_dotted_ordinals=True),
    Language("sv", "Swedish", "sv_SE", "hunspell-sv", _SWEDISH, has_compounds=True),
    Language("ta", "Tamil", "ta_IN", "", ""),
    Language("uk", "Ukrainian", "uk_UA", "hunspell-uk", "йцукенгшщзхї фівапролджє ячсмитьбю"),
    Language("ur", "Urdu", "ur_PK", "", ""),
    Language("vi", "Vietnamese", "vi_VN", "hunspell-vi", stand_ins="đ:d"),
]
LANGUAGES = {language.code: language for language in _ALL}
