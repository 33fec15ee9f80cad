"""Qué filas dan nombre a las columnas: se parte de una fila de datos y se sube."""

import re
from dataclasses import dataclass

import numpy as np

from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.formas import NUMERO, TEXTO, VACIA, con_valor, es_valor, llenas, tipo
from minicuadrados.datos.franjas import Franja
from minicuadrados.datos.nombres import se_basta, son_unidades
from minicuadrados.datos.origen import Duda, avisar
from minicuadrados.datos.rejilla import Rejilla

_MAX_PISOS = 4
_ANIO = re.compile(r"(?:1[89]|20)\d\d")
_CASI_NUMERO = re.compile(r"[\W\d]*\d[\W\d]*$")  # «<0.5», «12*» o «±0.1» no son nombres
_FICHA = re.compile(
    r"(?i)(?:autor\w*|alumn\w+|integrantes|pr[aá]ctica|t[ií]tulo|operador|profesor\w*|modo"
    r"|asignatura|materia|fuentes?)\b|[^:]*[:=]$"
)


@dataclass
class Encabezado:
    """Lo que hay sobre las `primeras` filas de datos de una franja."""

    rejilla: Rejilla
    franja: Franja
    utiles: Vector  # las filas que no son comentarios, rayas ni blancos
    primeras: Vector

    def _fila(self, i: int) -> list[str]:
        return self.rejilla.fila(i, self.franja.columnas)

    def buscar(self, comentadas: Vector) -> list[int]:
        """Sus pisos, de arriba abajo. Si se repite, cuenta desde su primera aparición."""
        arriba = self.utiles[: np.searchsorted(self.utiles, self.primeras[0]) + 1].tolist()
        while arriba:
            i = arriba.pop()
            if self._da_nombres(i) or self._nombra_con_numeros(
                i, self._fila(arriba[-1]) if arriba else []
            ):
                pisos = [i]
                while arriba and len(pisos) < _MAX_PISOS and self._es_piso(arriba[-1], pisos[0]):
                    pisos.insert(0, arriba.pop())
                nombres = list(map(self._fila, pisos))
                suyas = (k for k in arriba if self.rejilla.tipos[self.franja.columnas, k].any())
                previos = ([k + p - pisos[0] for p in pisos] for k in suyas)
                return next((p for p in previos if list(map(self._fila, p)) == nombres), pisos)
        # Como «# x y», justo encima de los datos.
        previas = [k for k in range(self.primeras[0])[-2:] if comentadas[k] and self._da_nombres(k)]
        return [k for k in previas if llenas(self.rejilla.fila(k)) == len(self.franja.columnas)][
            -1:
        ]

    def con_lo_de_abajo(self, pisos: list[int]) -> list[int]:
        """Una fila de texto o de guiones bajo los nombres es parte de ellos."""
        for i in self.utiles[np.searchsorted(self.utiles, pisos[-1] + 1) :][:2].tolist():
            if set(self._fila(i)) - {"", "-"} and not self._da_nombres(i):
                break
            pisos = [*pisos, i]
        return pisos

    def inicio_sin_nombres(self) -> int:
        """La tabla sube hasta un título o una ficha como «Masa:, 5»."""
        primera = int(self.primeras[0])
        for i in reversed(self.utiles[self.utiles < primera].tolist()):
            texto = next(filter(None, self._fila(i)), "")
            tipos = self.rejilla.tipos[self.franja.llenas, i]
            aparte = i + 1 < primera or VACIA in tipos or texto.endswith((":", "="))
            if aparte and (texto[:1].isalpha() and TEXTO in tipos or tipos.max() < NUMERO):
                break
            primera = i
        return primera

    def _da_nombres(self, i: int) -> bool:
        """Si tiene palabras donde los datos tienen valores, y no es un título ni una ficha."""
        fila, celdas = self._fila(i), self.rejilla.fila(i, self.franja.de_valores)
        palabras = sum(tipo(c) == TEXTO and not _CASI_NUMERO.match(c) for c in celdas)
        if not palabras or (con_valor(celdas) and (con_valor(celdas[:2]) or palabras < 2)):
            return False
        es_titulo = llenas(fila) == 1 < len(self.franja.llenas) and bool(fila[0])
        es_ficha = fila[0].endswith((":", "=")) and not all(c.endswith(":") for c in fila if c)
        return not (es_titulo or es_ficha)

    def _es_piso(self, i: int, abajo: int) -> bool:
        """Una fila pegada a los nombres es parte de ellos, salvo que sea un título o una ficha."""
        rejilla, fila, inferior = self.rejilla, self._fila(i), self._fila(abajo)
        con_unidades = son_unidades(inferior)
        pegada = rejilla.tipos[:, i:abajo].any(axis=0).all() or con_unidades
        if not any(fila) or not pegada or _FICHA.match(next(filter(None, fila))):
            return False
        if con_valor(fila):
            return _solo_anios(fila[1:]) or (con_unidades and self._da_nombres(i))
        if rejilla.anchos is not None and rejilla.separador == " ":
            return bool(rejilla.anchos[i] == rejilla.anchos[abajo])
        # Una sola celda es un título, salvo que encabece a un grupo de columnas que la necesita.
        es_grupo = not fila[0] or llenas(rejilla.fila(i)) > 1 or len(self.franja.llenas) == 1
        se_bastan = se_basta(inferior) and se_basta(list(filter(None, rejilla.fila(abajo))))
        return llenas(fila) > 1 or (es_grupo and (con_unidades or not se_bastan))

    def _nombra_con_numeros(self, i: int, encima: list[str]) -> bool:
        """Si una fila como «L (m), 1, 2, 3», «L, 20 °C, 30 °C» o «Entidad, 2010, 2020» los da."""
        franja, fila = self.franja, self._fila(i)
        numeros = {j: c for j in franja.de_valores if es_valor(c := self.rejilla.texto(i, j))}
        ya_los_hay = not con_valor(encima) and len(set(encima) - {""}) >= len(franja.llenas)
        if not numeros or llenas(fila) < len(franja.llenas) - 1 or fila[0].endswith(":"):
            return False
        if ya_los_hay and fila[0] not in ("", encima[0]):
            return False
        celdas = list(numeros.values())
        debajo = [
            c for k in self.primeras[self.primeras > i] for c in self.rejilla.fila(k, numeros)
        ]
        if franja.de_valores[0] not in numeros:
            if _van_a_pasos_iguales(celdas):
                return True
            if not any(c[-1].isdigit() for c in celdas):
                return any(debajo) and all(c[-1].isdigit() for c in debajo[: len(celdas)] if c)
        if not debajo or not _solo_anios(fila) or (con_valor(encima) >= len(celdas) and fila[0]):
            return False
        parecidos = sum(bool(re.fullmatch(r"[12]\d{3}", celda)) for celda in debajo)
        if es_valor(fila[0]):  # lo normal es que sea la columna de los años
            return con_valor(fila) == llenas(fila) > 1 and not parecidos
        if 2 * parecidos <= len(debajo):
            return True
        numero = int(self.rejilla.filas[i])
        remedios = ("encabezado", numero, "son nombres"), ("encabezado", 0, "no hay encabezado")
        raise Duda(avisar("anios", *remedios, fila=numero))


def _van_a_pasos_iguales(celdas: list[str]) -> bool:
    pasos = set(np.diff([float(c) for c in celdas])) if all(map(str.isdecimal, celdas)) else set()
    return len(pasos) == 1 and min(pasos) > 0 and (len(celdas) > 2 or celdas == ["1", "2"])


def _solo_anios(fila: list[str]) -> bool:
    return con_valor(fila) > 0 and all(map(_ANIO.fullmatch, filter(es_valor, fila)))
