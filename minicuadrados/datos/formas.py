"""Qué puede ser una celda: un número, una fecha, una hora, un dato faltante o texto.

Eso depende solo de su *forma*, que es el texto con cada cifra cambiada por un 9. Una columna de
un millón de celdas suele tener una docena de formas, y basta examinar cada una una vez.
"""

import re
from functools import lru_cache
from typing import NamedTuple

Filas = list[list[str]]
VACIA, FALTA, TEXTO, NUMERO, FECHA, HORA = range(6)  # de NUMERO en adelante, son valores
_A_NUEVES = str.maketrans("012345678", "999999999")

_FALTA = re.compile(
    r"|[-–—−]+|\.+|…|\?+|\*+|[:_]|(?!N[ade]$|Sn$)(?i:"  # Na, Nd, Ne y Sn son elementos químicos
    r"[ns] ?[./]? ?d\.?|n ?[./]? ?[aec]\.?|s/[in]|<na>|-?nan|nat|null|none|nulo|missing"
    r"|sin datos?|no (?:disponible|aplica|hay datos?)|faltante"
    r"|[-+]?[x#*]{3,}(?:[.,][x#*]+)?|over(?:flow|load|range)?|ov[fl]|o\.l"  # fuera de rango
    r"|#n/[ad]|#[¡¿]?[^\W\d][\w/]*[!?]|err:\d+)"  # errores de una hoja de cálculo
)
_NUMERO = re.compile(
    r"(?P<signo>[-+−–] ?)?(?P<moneda>[$€£]?)\s?(?(signo)|[-−]?)"  # -$5 o $-5
    r"(?P<cifras>[.,]?9(?:[9.,\s']*9)?\.?)(?P<exponente>(?:[eE][-+−]?|D[-+])9+)?"
    r"\s?(?P<simbolo>[%€$]|[°º] ?[CF]?|)"
)
ERRATA = re.compile(r"[-−+<>≤≥~≈(]* ?[.,]?\d(?!.*[^\W\d]{8})")  # «1O» o «12 kg» querían ser valores
_CON_DECIMAL = {
    ".": re.compile(r"(?:9*|9{1,3}(?:'999(?=,))?([,\s'])999(?:\1(?:999))*)(?:\.9*)?"),
    ",": re.compile(r"(?:9*|9{1,3}([.\s'])999(?:\1(?:999))*)(?:,9+)?"),
    "'": re.compile(r"(?:9+|9{1,3}(?:\.999)+)'9+"),
}
_MES = (
    r"(?P<nombre>ene(?:ro)?|feb(?:rero|ruary)?|mar(?:zo|ch)?|a[bp]r(?:il)?|mayo?|jun(?:io|e)?"
    r"|jul(?:io|y)?|ago(?:sto)?|se(?:p|p?t|p?tiembre|ptember)|oct(?:ubre|ober)?|jan(?:uary)?"
    r"|nov(?:iembre|ember)?|dic(?:iembre)?|dec(?:ember)?|aug(?:ust)?)\.?"
)
_DE = r"(?:[-/ ]| del? |, )?"
_HORA = (
    r"(?P<h>9+):(?P<min>99)(?::(?P<s>99))?(?:[.,](?P<fraccion>9+))?"
    r"(?:\s?(?P<tarde>[ap])\.?\s?m\.?)?"
)
_DIAS = (
    r"(?P<anio>9999)([-/.])(?P<mes>99?)\2(?P<dia>99?)",
    r"(?P<primero>99?)([-/.])(?P<segundo>99?)\2(?P<anio>9999|99)",
    rf"(?P<dia>99?){_DE}{_MES}{_DE}(?P<anio>9999|99)",
    rf"{_MES}[-/ ](?P<dia>99?),?[-/ ](?P<anio>9999)",
)
_PERIODOS = (
    r"(?P<anio>9999)[-/m](?P<mes>99?)",
    r"(?P<mes>99?)[-/](?P<anio>9999)",
    rf"{_MES}{_DE}(?P<anio>9999|99)",
    rf"(?P<anio>9999)[-/ ]{_MES}",
    r"(?P<anio>9999)[-/ ]?[tq](?P<trimestre>9)",
)
_FECHAS = [rf"{dia}(?:(?:t|,?\s+){_HORA}(?:z| utc| gmt)?)?" for dia in _DIAS]
_MOMENTOS = [re.compile(patron, re.IGNORECASE) for patron in (*_FECHAS, *_PERIODOS, _HORA)]


def forma_de(texto: str) -> str:
    """El texto con cada cifra cambiada por un 9."""
    return texto.translate(_A_NUEVES)


class Escritura(NamedTuple):
    """Cómo está escrito un número."""

    posibles: tuple[str, ...] = ()  # los decimales con los que es un número; ninguno, si no lo es
    marca: str = ""  # su último punto, coma o apóstrofo
    decimales: int = 0  # las cifras que siguen a la marca, si puede ser la decimal
    negativo: bool = False
    exponente: str = ""
    simbolo: str = ""

    @property
    def dudosa(self) -> bool:
        """Como en 1.200, su marca puede ser decimal o de miles."""
        return self.marca in self.posibles and len(self.posibles) > 1

    @property
    def prueba(self) -> str:
        """El decimal que exige, si exige alguno."""
        return self.posibles[0] if self.marca and not self.dudosa else ""

    def admite(self, decimal: str) -> bool:
        """Si es un número con ese decimal. Junto a 2'5, los miles se escriben como junto a 2,5."""
        marcas = self.marca if self.marca and self.marca in decimal else decimal.replace("'", ",")
        return any(marca in self.posibles for marca in marcas)


@lru_cache(maxsize=4096)
def escritura(celda: str) -> Escritura:
    """Lo que dice de su número una celda, o su forma.

    >>> [escritura(celda).prueba for celda in ("2.5", "1.200,5", "1.200.000", "0,125", "1,250")]
    ['.', ',', ',', ',', '']
    """
    forma = forma_de(celda).replace("’", "'").replace("´", "'")
    if not (partes := _NUMERO.fullmatch(forma) if len(forma) < 400 else None):
        return Escritura()
    cifras, exponente, inicio = partes["cifras"], partes["exponente"] or "", partes.start("cifras")
    marca = next((c for c in reversed(cifras) if c in ".,'"), "")
    posibles = [m for m, patron in _CON_DECIMAL.items() if patron.fullmatch(cifras)]
    if marca in posibles and (exponente or celda[inicio] == "0"):  # ni 0.025 ni 1.200e3 son miles
        posibles = [marca]
    if not posibles:
        return Escritura()
    decimales = len(cifras.rpartition(marca)[2]) if marca in posibles else 0
    negativo, simbolo = bool(set(celda[:inicio]) & set("-−–")), partes["moneda"] + partes["simbolo"]
    return Escritura(tuple(posibles), marca, decimales, negativo, exponente, simbolo)


def como_momento(forma: str) -> re.Match[str] | None:
    """Las partes de una fecha, un periodo o una hora."""
    return next(filter(None, (patron.fullmatch(forma) for patron in _MOMENTOS)), None)


@lru_cache(maxsize=4096)
def tipo(celda: str) -> int:
    """Lo que contiene una celda sin espacios en los extremos.

    >>> [tipo(c) for c in ("−1.200,5", "N/E", "15-ene-21", "Yuc.")] == [NUMERO, FALTA, FECHA, TEXTO]
    True
    """
    forma = forma_de(celda)
    if _FALTA.fullmatch(forma):
        return FALTA if forma else VACIA
    if "9" not in forma:
        return TEXTO
    if escritura(forma).posibles:
        return NUMERO
    if partes := como_momento(forma):
        return FECHA if "anio" in partes.groupdict() else HORA
    return TEXTO


def es_valor(celda: str) -> bool:
    """Si la celda es un número, una fecha o una hora."""
    return tipo(forma_de(celda)) >= NUMERO


def es_comentario(celda: str) -> bool:
    """Si una fila que empieza con esta celda es un comentario (#N/A no lo es)."""
    return celda.startswith("#") and tipo(celda) != FALTA


def con_valor(fila: list[str]) -> int:
    """Cuántas celdas son números, fechas u horas."""
    return sum(map(es_valor, fila))


def llenas(fila: list[str]) -> int:
    """Cuántas celdas no están vacías."""
    return len(fila) - fila.count("")
