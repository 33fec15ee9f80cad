"""Lee las fechas o las horas de una columna."""

import re
from collections import defaultdict
from typing import Any

import numpy as np

from minicuadrados.datos.cifras import Vector, enteros_de
from minicuadrados.datos.columna import Columna
from minicuadrados.datos.formas import FECHA, como_momento
from minicuadrados.datos.opciones import Opciones
from minicuadrados.datos.origen import Aviso, Duda, avisar
from minicuadrados.datos.rejilla import seguidas

Campos = defaultdict[str, Vector]  # −1 donde la celda no trae ese campo
_MESES = "enejan feb mar abrapr may jun jul agoaug sepset oct nov dicdec".split()  # noqa: SIM905
_CON_HORAS = re.compile(r"(?i)(?<![^\W_])(?:h|hh|hrs?|horas?|hours?)(?![^\W_])")
_CON_MINUTOS = re.compile(
    r"(?i)\b(?:min|minut\w+|mm?:ss?|seg|segundos|sec|cron[oó]metro)\b|[(\[]s\b"
)
_DIA_PRIMERO = re.compile(r"(?i)\b(?:dd?[-/.]m|d[ií]as?\b|days?\b)")
_MES_PRIMERO = re.compile(r"(?i)\bmm?[-/.]d")
_RELOJES = {"h:min": "horas y minutos", "min:s": "minutos y segundos"}


def leer_momentos(columna: Columna, opciones: Opciones) -> tuple[Vector, list[Aviso]]:
    """Los valores (NaT si no existen) y lo que hubo que suponer."""
    c = _campos(columna)
    lugar = columna.lugar(int(np.argmax(c["leida"])))
    return (_fechas if columna.clase == FECHA else _horas)(c, lugar, opciones)


def _campos(columna: Columna) -> Campos:
    """Año, mes, hora… de cada celda. Con una misma forma, cada campo ocupa las mismas cifras."""
    c: Campos = defaultdict(lambda: np.full(len(columna.filas), -1, np.int32))
    for forma, lugares, cifras in columna.por_formas(columna.tipos == columna.clase):
        partes, donde = como_momento(forma), seguidas(lugares)
        assert partes is not None
        c["leida"][donde] = 1
        for campo, texto in partes.groupdict("").items():
            if texto.isdigit():
                suyas = cifras[forma[: partes.start(campo)].count("9") :][: min(len(texto), 6)]
                escala = 10 ** (6 - len(suyas)) if campo == "fraccion" else 1  # microsegundos
                c[campo][donde] = enteros_de(suyas) * escala
            elif texto and campo == "nombre":
                c["mes"][donde] = next(i for i, m in enumerate(_MESES, 1) if texto[:3].lower() in m)
                c["nombre"][donde] = 1
            elif texto:
                c[campo][donde] = texto in "pP"  # p. m.
    if "trimestre" in c:
        c["mes"] = np.maximum(c["mes"], 3 * c["trimestre"] - 2)
    return c


def _horas(c: Campos, lugar: dict[str, str], opciones: Opciones) -> tuple[Vector, list[Aviso]]:
    """Qué es 1:30 lo dicen la opción, las demás celdas, el nombre de la columna o sus valores."""
    if "tarde" in c or "leida" not in c or ("s" in c and not opciones.reloj):
        return _reloj(c), []
    reloj, avisos, h = opciones.reloj, [], c["h"][c["leida"] > 0]
    if not reloj and "fraccion" in c:  # 01:30.5
        reloj = "min:s"
    elif not reloj and _CON_HORAS.search(lugar["columna"]):
        reloj = "h:min"
    elif not reloj:
        es_cronometro = _CON_MINUTOS.search(lugar["columna"])
        remedios = {r: ("reloj", r, f"son {lectura}") for r, lectura in _RELOJES.items()}
        if not es_cronometro and len(h) > 2 and (h.max() > 24 or (h[0] < 5 and h.max() < 20)):
            lecturas = " o ".join(_RELOJES.values())
            raise Duda(avisar("ambigua", *remedios.values(), lecturas=lecturas, **lugar))
        reloj, otro = ("min:s", "h:min") if es_cronometro else ("h:min", "min:s")
        avisos = [avisar("horas", remedios[otro], lectura=_RELOJES[reloj], **lugar)]
    if reloj == "min:s":
        cortas = c["s"] < 0
        for menor, mayor in (("s", "min"), ("min", "h")):
            c[menor] = np.where(cortas, c[mayor], c[menor])
        c["h"] = np.where(cortas, -1, c["h"])
    return _reloj(c), avisos


def _fechas(c: Campos, lugar: dict[str, str], opciones: Opciones) -> tuple[Vector, list[Aviso]]:
    anio, mes, dia, avisos = c["anio"], c["mes"], c["dia"], []
    if (cortos := (anio >= 0) & (anio < 100)).any():
        anio = anio + cortos * np.where(anio < 50, 2000, 1900)
        avisos.append(avisar("siglo", **lugar))
    if "primero" in c:
        if (dia_primero := opciones.dia_primero) is None:
            dia_primero = _va_primero_el_dia(c, anio, lugar, avisos)
        d, m = ("primero", "segundo") if dia_primero else ("segundo", "primero")
        mes, dia = np.maximum(mes, c[m]), np.maximum(dia, c[d])
    elif (dia < 0).all() and "nombre" not in c and np.ptp(anio[anio > 0]) > 0:
        if (mes == (anio + 1) % 100)[anio > 0].all():  # 2008/09 y 2009/10 son cursos, no meses
            mes = np.zeros_like(mes)
        elif mes.max() == 4 and _paso((4 * anio + mes)[anio > 0]) == 1:  # tras 2020/04, 2021/01
            mes = 3 * mes - 2
            avisos.append(avisar("trimestres", **lugar))
    meses, dia = (anio - 1970) * 12 + mes - 1, np.abs(dia)  # sin día, el 1
    desde = meses.min()
    primeros = np.arange(desde, meses.max() + 2).astype("M8[M]").astype("M8[D]").view(np.int64)
    meses -= desde
    existe = (anio >= 1000) & (mes >= 1) & (mes <= 12) & (c["h"] <= 24)
    existe &= (dia >= 1) & (dia <= np.diff(primeros).astype(np.int8)[meses])
    fechas = _reloj(c, (primeros.astype(np.int32) - 1)[meses] + dia).view("M8[us]")
    fechas[~existe] = np.datetime64("NaT", "us")
    return fechas, avisos


def _reloj(c: Campos, dias: Any = 0) -> Vector:
    """El tiempo desde la medianoche, más esos días."""
    h = c["h"].clip(0)
    if "tarde" in c:
        h = np.where(c["tarde"] < 0, h, h % 12 + 12 * c["tarde"])
    h += 24 * dias
    total, bien_escrita = h.astype(np.int64), (c["leida"] > 0) & ((c["min"] < 60) | (c["h"] < 0))
    for campo, partes in (("min", 60), ("s", 60), ("fraccion", 1_000_000)):
        total *= partes
        if campo in c:
            np.add(total, c[campo], out=total, where=c[campo] > 0)
    bien_escrita &= c["s"] <= 60
    if "fraccion" in c:
        bien_escrita &= (c["s"] >= 0) | (c["fraccion"] <= 0)
    total.view("m8[us]")[~bien_escrita] = np.timedelta64("NaT", "us")
    return total.view("m8[us]")


def _va_primero_el_dia(c: Campos, anio: Vector, lugar: dict[str, str], avisos: list[Aviso]) -> bool:
    """Lo dice un número mayor que 12, el nombre de la columna o el paso entre las fechas."""
    hay = c["primero"] >= 0
    primero, segundo, anio = c["primero"][hay], c["segundo"][hay], anio[hay]
    remedios = [("dia_primero", d == "día", f"va primero el {d}") for d in ("día", "mes")]
    if max(primero.max(), segundo.max()) > 12:
        dia_primero = es_seguro = bool((primero > 12).sum() >= (segundo > 12).sum())
    elif _MES_PRIMERO.search(lugar["columna"]) or _DIA_PRIMERO.search(lugar["columna"]):
        dia_primero = es_seguro = not _MES_PRIMERO.search(lugar["columna"])
    else:  # 11/01/2020, 12/01/2020, 01/01/2021 es una serie mensual, no días sueltos de dos eneros
        mensual = 0 < _paso(12 * anio + primero) < 12 and np.ptp(segundo) == 0
        if mensual and np.ptp(anio) == 0 and segundo[0] == 1 and c["h"].max() <= 0:
            lecturas = "de una serie de días de enero o de una de meses"
            raise Duda(avisar("ambigua", *remedios, lecturas=lecturas, **lugar))
        dia_primero = not (mensual and np.ptp(anio) > 0)
        es_seguro = (primero == segundo).all() or ((primero == 1).all() and np.ptp(anio) > 0)
    if not es_seguro:
        lectura = "día/mes/año" if dia_primero else "mes/día/año"
        avisos.append(avisar("orden", remedios[dia_primero], lectura=lectura, **lugar))
    return dia_primero


def _paso(valores: Vector) -> int:
    """La distancia entre los valores, si son al menos tres y equidistantes; si no, 0."""
    pasos = np.diff(np.unique(valores))
    return int(pasos[0]) if len(pasos) > 1 and np.ptp(pasos) == 0 else 0
