"""The obscenities and slurs that the model of a language accepts, but never offers.

Each item is a regular expression for a whole folded word, in which * stands for any letters. A
word with a common harmless sense is left out, as German "Schwanz" (tail) is. The lists are
model-written. They are applied when a model is asked, so they hold whichever release built it.
"""

from __future__ import annotations

import re
from functools import cache

# Every language has borrowed these. The bundled English model has its own list, in its flags.
_BORROWED = """*fuck* (bull)?shit(s|ty)? bitch(es|y)? cunts? assholes? nigg(a|er)[sz]? faggots?
    pussy blowjobs? sluts? whores?"""
_LISTS = {
    "de": """*schei(ß|ss)* (be|ver|ge|ange)schiss* (be|an)?schiss (ver)?arsch* ärschen? *ficker*
        (ge|ver|durchge)?fick(?!el|ler)* *fotze* (ge|ab|abge)?wichs(e|t)* hure huren* titten* mösen?
        (ver|be|an|ange|ge)?piss(e|en|er|t|te|ten)? (ge|ver|be)?kack(e|t)* muschis? pimmeln?
        schlampen? nutten? schwanzlutscher* missgeburt* neger* kanac?ken? schwuchtel* tunten?
        spast(i|is|en)? zigeuner* itaker polacken? schlitzauge* saujude* judensau
        drecks(au|kerl) mongos?""",
    "es": """(hij[oa]s?(de|e)?)?put(a|o|it[ao]|[oó]n|ona|ada|ear|ero|ísim[ao])s? *mierd* coños?
        jod(a|e|id[ao]|ió|io|í|an|en|emos|iendo|iste|ieron)s? j[oó]d[ae][rn]?(me|te|se|l[aeo]s?)?
        coñazos? gilipoll* cabr[oó]n(a|as|es|azo)? pollas? f[oó]ll(ar|ad[ao]|and|am)* folla[ns]?
        folló coj[oó]n(es|ud[ao]s?)? cul(o|er[ao]|iad?[ao])s? ching(?!olo)[aoóu]* pendej* vergas?
        cag(a|o|ó|ue|ué)(r|s|n|d[ao]s?|ndo|ste|rse)? maric(a|as|ón|on|ones|onada) bolleras? sudacas?
        negratas? mamadas? pelotud* conchud* malparid* carajos? ojetes?""",
    "fr": """putains? putes? (em|d[eé])?merd(?!r|o$|l)* conn(ard|asse|erie|e)s? cons? encul*
        salop(e|ard|erie)s? couill(e|on|onne)s? culs? niqu(e|es|er|é|ée|és|ez|ent) foutre foutue?s?
        chi(er|é|ante?s?|asse|ottes?|e|ent) branl(er|ette|eur)s? enfoirée?s? p[eé]tasses? nichons?
        pouff?iasses? fdp ntm pédés? tarlouzes? tafioles? gouines? n[eè]gres? négr(o|esse)s?
        bougnoul* youpin* salauds? bites? bicots? chinetoques?""",
    "ru": """(на|по|о|а|ни|за|до|от|при)?ху[йеёяию](?!дж|л|н[ьч])* *п[иё]зд* бля бля[дт]* сук[аиу]
        (за|на|по|вы|у|про|до|пере|при|долбо|[а-я]{1,4}ъ)?[её]б(([аёилнуы]|е[тшмн]|ок|к[аиоу])*)?
        сукой суч(ка|ки|ку|кой|ара) муд(ак|ач|ил|озвон)* г[оа]вн[оаеяюиу]* жоп([аыеуо]*)? залуп*
        г[ао]ндон* (по|за)?дроч* шлю[хш]* дерьм* (на|по|ни)?хер(а|ня|ни|ню|ней|ово)? пид[оа]?р*
        (на|по|за|обо|про)?ср(ать|ал|али|ала|ался|ан[ыао][а-я]{1,2}) педик(и|а|ов|ом)? ниггер*
        жид(ы|а|ов|ам|ами|овск*|яра)? хох(ол|лы|лов|лам|лами|ла) хач(и|ей|ик*)? чур(ка|ки|ок)
        черномаз* нигер(ы|ов) москал(ь|и|я|ей|ям|ями)""",
    "tr": """sik(i|im|imi|imde|in|ini|e|er|eri[mz]|eyim|ey?ce[kğ]*|ik*|iş*|ici|iyor*|me[kz]?)?
        sik(ti|sin)* has+iktir* amk aq amcı[kğ]* amın[aı]* or[ou]sp[uı]* yarr?a[kğ]* yarram*
        göt(ü|ün|üne|ünü|üm|ümü|ünde|ünden|e|ler|lek|veren*)? piç(i|in|ler*|lik)? taşş?a[kğ]* ibne*
        pezeven[kg]* kahpe* kalta[kğ]* gavat* puşt(lar*|u)? yavşa[kğ]* sürtü[kğ]* dalyara[kğ]*
        bok(u|un|unu|a|lar|lu|tan)? sıç(tı*|ayım|arım|mak) g[aâ]vur*""",
    "nl": """kut(?!a|ch|i|tner|ter|uz)* *neuk(en|t|te|ten|er|ers)? (ver|ge)?neuk(?!irch)* klootzak*
        klote* lul(len|letje)? hoer(en*|tjes?)? slet(ten|jes?)? tieten godverd* schijt*
        (kanker|tering|tyfus)(hoer|lijer|mongool|zooi|homo|jood)* neger(s|in|innen|tjes?)? nikkers?
        flikkers? spleeto+g* roetmop*""",
    "pl": """*kurw* *kurew* *pierd(ol|al|ziel)* *jeb(?!el)* (w|o|po|za)?c?huj* *pi[zź]d* kutas*
        cip(a|y|ę|ie|ą|k[aięą]|ce|ek) fiut(a|y|em|ów)? dup(a|y|ę|ie|ą|ek|k[aiu]|sko) cwel*
        g[oó]wn(o|a|em|ie|u|ia[nr]*) dziw(ka|ki|kę|ką|ce|ek|kami) suk(a|i|ę|ą|insyn*) ciot[ayąę]
        (wy|ze|na|po|o|prze)?sra(ć|ł*|m|sz|j|ją|n[aey]) (wy|po)?rucha(ć|ł*|m|sz|nie) pedzi(o|e|ów)
        czarnuch* ciapa(ty|ci|tych) żyd(ek|ki)""",
}


@cache
def _pattern(code: str) -> re.Pattern[str]:
    return re.compile("|".join(f"{_BORROWED} {_LISTS[code]}".replace("*", r"\w*").split()))


def is_taboo(word: str, code: str) -> bool:
    """Whether a folded word is an obscenity or a slur in the language with this code."""
    return code in _LISTS and _pattern(code).fullmatch(word) is not None
