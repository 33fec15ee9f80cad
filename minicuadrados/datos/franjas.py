"""Dónde empiezan los datos y qué columnas van juntas.

Una franja es un grupo de columnas contiguas. Dos tablas puestas lado a lado son dos franjas: pueden
compartir el encabezado, pero cada una termina donde le toca.
"""

from dataclasses import dataclass

import numpy as np

from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.formas import FECHA, HORA, NUMERO, TEXTO, VACIA
from minicuadrados.errores import ErrorDeDatos

_MUESTRA = 1000  # filas entre las que se busca el principio


class SinTabla(ErrorDeDatos):
    """No hay filas de datos; en un libro, puede haberlas en otra hoja."""

    def __str__(self) -> str:
        return super().__str__() or (
            "No se encontró ninguna fila con números en columnas. Revisa que haya datos bajo "
            "el encabezado, sin palabras ni unidades en sus celdas, y que la fila entera no "
            'vaya entre comillas. Si el separador es poco común, indícalo: separador=":".'
        )


@dataclass
class Franja:
    """Unas columnas y, de ellas, las que casi siempre traen algo y las que traen valores."""

    columnas: Vector
    llenas: Vector
    de_valores: Vector
    clases: Vector  # de cada columna de valores: NUMERO, FECHA u HORA

    @classmethod
    def de(cls, columnas: Vector, ventana: Vector) -> "Franja":
        """Juzga las columnas por los tipos de las primeras filas de datos."""
        tipos, mitad = ventana[columnas], ventana.shape[1] / 2
        votos = np.array([(tipos == clase).sum(axis=1) for clase in (NUMERO, FECHA, HORA)])
        valores, textos = votos.sum(axis=0), (tipos == TEXTO).sum(axis=1)
        llenas = (tipos > VACIA).sum(axis=1) > mitad
        firmes = llenas & (valores > 0) & (valores >= textos)
        firmes = firmes if firmes.any() else valores > textos
        return cls(
            columnas,
            columnas[llenas | firmes],
            columnas[firmes],
            NUMERO + votos.argmax(axis=0)[firmes],
        )


def primeras_filas(tipos: Vector, utiles: Vector, minimo: int = 0) -> Vector:
    """Las primeras filas de datos de la primera tabla que no sea mucho menor que la mayor.

    Una tabla son dos o más columnas de valores que bajan sin que las interrumpa un texto.
    """
    filas = utiles[:_MUESTRA]
    while len(utiles) and not (tipos[:, filas] >= NUMERO).any():
        filas = (utiles := utiles[_MUESTRA:])[:_MUESTRA]
    muestra = tipos[:, filas]
    valores = muestra >= NUMERO
    tramos = np.cumsum(muestra == TEXTO, axis=1) + np.arange(len(tipos))[:, None] * (_MUESTRA + 1)
    largos = np.sort(np.bincount(tramos.ravel(), valores.ravel())[tramos] * valores, axis=0)
    hay_parejas = len(largos) > 1 and largos[-2].max(initial=0) > (largos[-1].max(initial=0) > 3)
    pesos = largos[-2 if hay_parejas else -1] if largos.size else np.zeros(1)
    if (mayor := pesos.max()) <= minimo or (minimo and not hay_parejas):
        raise SinTabla
    primera = np.argmax(pesos >= min(0.7 * mayor, max(5, 0.2 * mayor)))
    con_datos = filas[primera:][pesos[primera:] > 0]
    return np.asarray(con_datos[: int(min(max(pesos[primera], 3), 40))])


def separar(ventana: Vector, usadas: Vector) -> list[Franja]:
    """Las franjas que dejan las columnas vacías. Una columna suelta y llena se une a su vecina."""
    columnas = np.flatnonzero(usadas)
    franjas: list[Franja] = []
    for grupo in np.split(columnas, np.flatnonzero(np.diff(columnas) > 1) + 1):
        nueva = Franja.de(grupo, ventana)
        par = [*franjas[-1:], nueva]
        van_juntas = len(par) == 2 and all(_completa(f, ventana) for f in par)
        if van_juntas and len(par[0].de_valores) < 2 and not _es_lista(par[0], par[1]):
            nueva = Franja.de(np.append(franjas.pop().columnas, grupo), ventana)
        franjas.append(nueva)
    return franjas


def _completa(franja: Franja, ventana: Vector) -> bool:
    return bool(len(franja.llenas) and ventana[franja.columnas].any(axis=0).mean() > 0.7)


def _es_lista(franja: Franja, vecina: Franja) -> bool:
    """Como «masa, 5» sobre «g, 9.8», junto a una tabla que se basta sola."""
    return len(franja.llenas) > len(franja.de_valores) == 1 < len(vecina.de_valores)


def principal(ventana: Vector) -> Franja:
    """La primera franja con dos columnas de valores o, si no la hay, con una."""
    franjas = [f for v in (ventana, ventana[:, :1]) for f in separar(v, v.max(axis=1) > VACIA)]
    con_valores = [franja for franja in franjas if len(franja.de_valores)]
    return max(con_valores, key=lambda franja: min(len(franja.de_valores), 2))
