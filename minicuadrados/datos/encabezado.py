"""Qué filas dan nombre a las columnas: se parte de una fila de datos y se sube."""

import re

import numpy as np

from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.formas import (
    CASI_NUMERO,
    NUMERO,
    TEXTO,
    VACIA,
    con_valor,
    es_valor,
    llenas,
    tipo,
)
from minicuadrados.datos.franjas import Franja
from minicuadrados.datos.nombres import se_basta, son_unidades
from minicuadrados.datos.origen import Duda, avisar
from minicuadrados.datos.rejilla import Rejilla
from minicuadrados.errores import ErrorDeDatos

_MAX_PISOS = 4
_ANIO = re.compile(r"(?:1[89]|20)\d\d")
_FICHA = re.compile(
    r"(?i)(?:autor\w*|alumn\w+|integrantes|pr[aá]ctica|t[ií]tulo|operador|profesor\w*|modo"
    r"|asignatura|materia|fuentes?)\b|[^:]*[:=]$"
)


def pedido(rejilla: Rejilla, numero: int | None) -> list[int]:
    """La fila que se pidió con la opción `encabezado`."""
    i = int(np.searchsorted(rejilla.filas, numero or 0))
    escritas = rejilla.tipos[:, i:].max(axis=0) if numero else np.zeros(0)
    if numero and not (numero in rejilla.filas and escritas[0] and escritas[1:].any()):
        raise ErrorDeDatos(
            f"La fila {numero} está vacía, fuera del rango o sin datos debajo. "
            "Revisa la opción encabezado."
        )
    return [i] if numero else []


def pisos_de(rejilla: Rejilla, utiles: Vector, primeras: Vector, franja: Franja) -> list[int]:
    """Las filas del encabezado, de arriba abajo; ninguna, si no lo hay."""
    arriba = utiles[: np.searchsorted(utiles, primeras[0]) + 1].tolist()
    while arriba:
        i = arriba.pop()
        encima = rejilla.fila(arriba[-1], franja.columnas) if arriba else []
        if da_nombres(rejilla, i, franja) or _nombra_con_numeros(
            rejilla, i, encima, primeras, franja
        ):
            hallados = [i]
            while (
                arriba
                and len(hallados) < _MAX_PISOS
                and _es_piso(rejilla, arriba[-1], hallados, franja)
            ):
                hallados.insert(0, arriba.pop())
            return _primera_vez(rejilla, hallados, franja, arriba)
    return []


def _primera_vez(
    rejilla: Rejilla, pisos: list[int], franja: Franja, arriba: list[int]
) -> list[int]:
    """Un encabezado que se repite cuenta desde su primera aparición."""
    nombres = [rejilla.fila(i, franja.columnas) for i in pisos]
    for i in arriba:
        filas = [i + k - pisos[0] for k in pisos]
        es_previo = filas[-1] < pisos[0] and rejilla.tipos[franja.columnas, i].any()
        if es_previo and [rejilla.fila(k, franja.columnas) for k in filas] == nombres:
            return filas
    return pisos


def comentado(rejilla: Rejilla, comentadas: Vector, i: int, franja: Franja) -> list[int]:
    """Como «# x y», justo encima de los datos."""
    previas = [k for k in range(max(i - 2, 0), i) if comentadas[k]]
    previas = [k for k in previas if np.count_nonzero(rejilla.tipos[:, k]) == len(franja.columnas)]
    return [k for k in previas if da_nombres(rejilla, k, franja)][-1:]


def con_lo_de_abajo(
    rejilla: Rejilla, pisos: list[int], utiles: Vector, franja: Franja
) -> list[int]:
    """Una fila de texto o de guiones bajo los nombres es parte del encabezado."""
    for i in utiles[np.searchsorted(utiles, pisos[-1] + 1) :][:2].tolist() if pisos else []:
        if set(rejilla.fila(i, franja.columnas)) - {"", "-"} and not da_nombres(rejilla, i, franja):
            break
        pisos = [*pisos, i]
    return pisos


def sin_titulos(rejilla: Rejilla, utiles: Vector, primera: int, franja: Franja) -> int:
    """Sin encabezado, la tabla sube hasta un título o una ficha como «Masa:, 5»."""
    for i in reversed(utiles[utiles < primera].tolist()):
        texto = next(filter(None, rejilla.fila(i, franja.columnas)), "")
        tipos = rejilla.tipos[franja.llenas, i]
        aparte = i + 1 < primera or VACIA in tipos or texto.endswith((":", "="))
        if aparte and (texto[:1].isalpha() and TEXTO in tipos or tipos.max() < NUMERO):
            break
        primera = i
    return primera


def da_nombres(rejilla: Rejilla, i: int, franja: Franja) -> bool:
    """Si la fila tiene palabras donde los datos tienen valores, y no es un título ni una ficha."""
    fila, celdas = rejilla.fila(i, franja.columnas), rejilla.fila(i, franja.de_valores)
    palabras = sum(tipo(c) == TEXTO and not CASI_NUMERO.match(c) for c in celdas)
    if not palabras or (con_valor(celdas) and (con_valor(celdas[:2]) or palabras < 2)):
        return False
    es_titulo = llenas(fila) == 1 < len(franja.llenas) and bool(fila[0])
    es_ficha = fila[0].endswith((":", "=")) and not all(c.endswith(":") for c in fila if c)
    return not (es_titulo or es_ficha)


def _es_piso(rejilla: Rejilla, i: int, abajo: list[int], franja: Franja) -> bool:
    """Una fila pegada a los nombres es parte de ellos, salvo que sea un título o una ficha."""
    fila, inferior = (rejilla.fila(k, franja.columnas) for k in (i, abajo[0]))
    con_unidades = son_unidades(inferior)
    pegada = rejilla.tipos[:, i : abajo[0]].any(axis=0).all() or con_unidades
    if not any(fila) or not pegada or _FICHA.match(next(filter(None, fila))):
        return False
    if con_valor(fila):
        return _solo_anios(fila[1:]) or (con_unidades and da_nombres(rejilla, i, franja))
    if rejilla.anchos is not None and rejilla.separador == " ":
        return bool(rejilla.anchos[i] == rejilla.anchos[abajo[0]])
    if llenas(fila) > 1:
        return True
    # Una sola celda es un título, salvo que encabece a un grupo de columnas que la necesita.
    es_grupo = not fila[0] or llenas(rejilla.fila(i)) > 1 or len(franja.llenas) == 1
    return es_grupo and (
        con_unidades
        or not se_basta(inferior)
        or not se_basta([c for c in rejilla.fila(abajo[0]) if c])
    )


def _solo_anios(fila: list[str]) -> bool:
    return con_valor(fila) > 0 and all(map(_ANIO.fullmatch, filter(es_valor, fila)))


def _nombra_con_numeros(
    rejilla: Rejilla, i: int, encima: list[str], primeras: Vector, franja: Franja
) -> bool:
    """Si una fila como «Entidad, 2010, 2020» o «L (m), 1, 2, 3» es el encabezado."""
    fila, celdas = rejilla.fila(i, franja.columnas), rejilla.fila(i, franja.de_valores)
    numeros = list(filter(es_valor, celdas))
    if not numeros or llenas(fila) < len(franja.llenas) - 1 or fila[0].endswith(":"):
        return False
    ya_hay_nombres = not con_valor(encima) and len(set(encima) - {""}) >= len(franja.llenas)
    if ya_hay_nombres and fila[0] not in ("", encima[0]):
        return False
    if len(numeros) > 1 and not es_valor(celdas[0]) and all(map(str.isdecimal, numeros)):
        pasos = set(np.diff([float(n) for n in numeros]))
        if len(pasos) == 1 and min(pasos) > 0 and (len(numeros) > 2 or numeros == ["1", "2"]):
            return True
    siguiente = [c for k in primeras[primeras > i][:1] for c in rejilla.fila(k, franja.de_valores)]
    if not es_valor(celdas[0]) and not any(c[-1].isdigit() for c in numeros):  # 20 °C, 30 °C
        return any(siguiente) and all(c[-1].isdigit() for c in siguiente if c)
    if not _solo_anios(fila) or (con_valor(encima) >= len(numeros) and fila[0]):
        return False
    columnas = [j for j, c in zip(franja.de_valores, celdas, strict=True) if es_valor(c)]
    debajo = [c for k in primeras[primeras > i] for c in rejilla.fila(k, columnas)]
    parecidos = sum(bool(re.fullmatch(r"[12]\d{3}", celda)) for celda in debajo)
    if es_valor(fila[0]):  # lo normal es que sea la columna de los años
        return con_valor(fila) == llenas(fila) > 1 and not parecidos and bool(debajo)
    if 2 * parecidos <= len(debajo):
        return bool(debajo)
    numero = int(rejilla.filas[i])
    remedios = ("encabezado", numero, "son nombres"), ("encabezado", 0, "no hay encabezado")
    raise Duda(avisar("anios", *remedios, fila=numero))
