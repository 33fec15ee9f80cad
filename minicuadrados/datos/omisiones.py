"""Lo que quedó fuera de una tabla, para que nada se pierda sin decirlo."""

import re
from dataclasses import replace
from textwrap import shorten
from typing import Any

import numpy as np

from minicuadrados.datos.bloque import Bloque, localizar
from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.formas import NUMERO, TEXTO, VACIA, con_valor, es_valor, llenas
from minicuadrados.datos.nombres import son_unidades
from minicuadrados.datos.opciones import Opciones, como_lista
from minicuadrados.datos.origen import Aviso, Duda, avisar
from minicuadrados.datos.rejilla import LIBRE, Rejilla
from minicuadrados.errores import ErrorDeDatos

_MAX_OTRAS = 3
_SUELTA = re.compile(r"[-+−±]? ?\d[-+−\d\s.,;]*$")
_CITADAS = 5  # filas de las que se guarda el texto


def dudar(bloque: Bloque, i: int, motivo: str) -> Duda:
    """La fila i puede ser una medición o no; cada opción da una de las dos tablas."""
    rejilla = bloque.rejilla
    omitir, acortar = ("omitir", [int(rejilla.filas[i])]), ("rango", bloque.rango(i - 1))
    sin_ella: tuple[str, Any] = acortar if rejilla.traspuesta else omitir
    remedios = (*sin_ella, "no lo es"), ("rango", bloque.rango(), "lo es")
    return Duda(avisar("dudosa", *remedios, filas=_citar(rejilla, np.array([i])), motivo=motivo))


def avisos_del_bloque(bloque: Bloque, opciones: Opciones) -> tuple[list[Aviso], list[int]]:
    """Los avisos sobre la forma de la tabla y los números de las filas que deja fuera."""
    rejilla, columnas, primera = bloque.rejilla, np.array(list(bloque.nombres)), bloque.filas[0]
    avisos = [avisar("horizontal")] if rejilla.traspuesta else _del_encabezado(bloque, opciones)
    if bloque.series > 1:
        k = int(np.argmax(np.diff(bloque.filas) > 1))
        remedios = [("rango", bloque.rango(bloque.filas[k]), "quieres solo la primera")] * (k > 1)
        avisos.append(avisar("series", *remedios, cuantas=bloque.series))
    resto = rejilla.tipos * (rejilla.papeles == LIBRE)  # de aquí se borra lo que ya tiene aviso
    pedidas = np.flatnonzero(np.isin(rejilla.filas, como_lista(opciones.omitir)))
    resumenes = _con_cifras(rejilla, resto, columnas, np.unique(np.array(bloque.resumenes, int)))
    resto[:, pedidas] = resto[np.ix_(columnas, resumenes)] = VACIA
    otras = [] if opciones.rango else _otras_tablas(resto, bloque)
    fuera = _con_cifras(rejilla, resto, columnas, np.flatnonzero(resto[columnas].any(axis=0)))
    previas = [i for i in fuera[fuera < primera][-50:] if _parece_dato(rejilla.fila(i))]
    fuera = np.array([*previas, *fuera[fuera > primera]], int)
    apartadas = {"resumen": resumenes, "fuera": fuera, "omitidas": pedidas}
    avisos += [avisar(c, filas=_citar(rejilla, f)) for c, f in apartadas.items() if len(f)]
    resto[columnas] = resto[:, : min([*bloque.pisos[-1:], primera])] = VACIA
    if (sobran := resto >= NUMERO).any():
        avisos.append(avisar("margen", rango=rejilla.rango(*sobran.nonzero()[::-1])))
    omitidas = rejilla.filas[np.unique(np.concatenate([resumenes, fuera, pedidas]))]
    return avisos + otras, [] if rejilla.traspuesta else omitidas.tolist()


def _con_cifras(rejilla: Rejilla, tipos: Vector, columnas: Vector, filas: Vector) -> Vector:
    """Cuáles de esas filas traen un valor, o algo como «±0.1» o «5 7.5», mal separado."""
    celdas = np.ix_(columnas, filas)
    sueltas = rejilla.con_forma(_SUELTA.match, rejilla.codigos[celdas]) & (tipos[celdas] == TEXTO)
    return filas[(sueltas | (tipos[celdas] >= NUMERO)).any(axis=0)]


def _del_encabezado(bloque: Bloque, opciones: Opciones) -> list[Aviso]:
    """Dice qué se hizo con una fila que lo mismo podía ser de nombres que de datos."""
    rejilla, columnas, i = bloque.rejilla, list(bloque.nombres), bloque.filas[0]
    if bloque.sueltos is not None:
        texto = " ".join(rejilla.fila(bloque.sueltos)).strip()
        return [avisar("nombres_sueltos", texto=texto[:60])]
    if opciones.encabezado is not None:
        return []
    if not bloque.pisos:
        arriba = np.flatnonzero((rejilla.tipos[columnas, :i] >= TEXTO).sum(axis=0) > 1)
        candidatas = [i] if TEXTO in rejilla.tipos[columnas, i] else arriba[-1:]
        numeros = [int(rejilla.filas[k]) for k in candidatas]
        remedios = [("encabezado", n, f"están en la fila {n}") for n in numeros]
        return [avisar("sin_nombres", r, fila=int(rejilla.filas[i])) for r in remedios]
    ultimo = rejilla.fila(bloque.pisos[-1], columnas)
    if son_unidades(ultimo) or not (con_valor(ultimo) or len(bloque.pisos) > 1):
        return []
    fila, texto = _citar(rejilla, np.array(bloque.pisos[-1:]))[0]
    return [avisar("nombres", fila=fila, texto=texto)]


def _otras_tablas(resto: Vector, leido: Bloque) -> list[Aviso]:
    """Busca más tablas en las celdas que sobran, y las borra de `resto`."""
    avisos: list[Aviso] = []
    while len(avisos) < _MAX_OTRAS and np.count_nonzero(resto >= NUMERO) > 5:
        try:
            otra = localizar(replace(leido.rejilla, tipos=resto, anchos=None), Opciones(), minimo=2)
        except ErrorDeDatos:
            break
        intercalada = otra.filas[0] < leido.filas[-1] and leido.nombres.keys() & otra.nombres
        if intercalada and not otra.pisos:
            break  # filas omitidas entre las de datos
        filas = slice(min([*otra.pisos, otra.filas[0]]), otra.filas[-1] + 1)
        resto[list(otra.nombres), filas] = 0
        remedio = ("rango", otra.rango(), "buscas esa")
        avisos.append(avisar("otra_tabla", remedio, leido=leido.rango(), rango=otra.rango()))
    return avisos


def _parece_dato(fila: list[str]) -> bool:
    """Un título con un número no necesita aviso."""
    return 2 * sum(es_valor(c) or bool(_SUELTA.match(c)) for c in fila) >= llenas(fila)


def _citar(rejilla: Rejilla, filas: Vector) -> list[tuple[int, str]]:
    celdas = (
        (rejilla.texto(i, j, 6) for j in np.flatnonzero(rejilla.tipos[:, i]).tolist())
        for i in filas[:_CITADAS]
    )
    textos = [shorten(" | ".join(fila), 60, placeholder=" …") for fila in celdas]
    return list(zip(rejilla.filas[filas].tolist(), textos + [""] * len(filas), strict=False))
