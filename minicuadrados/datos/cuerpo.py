"""Qué filas de una franja pueden ser mediciones, a juzgar por el tipo de sus celdas y sus palabras.

Las filas en blanco, los títulos y los resúmenes interrumpen los datos; otro encabezado los termina.
"""

import re

import numpy as np

from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.columna import Columna
from minicuadrados.datos.formas import ERRATA, FALTA, NUMERO, TEXTO, VACIA, escritura
from minicuadrados.datos.franjas import Franja
from minicuadrados.datos.rejilla import Rejilla, seguidas

_MAX_SUELTAS = 10_000  # filas de texto que se examinan una a una
# Las etiquetas de un resumen. Las que no están en _SEGURO también pueden ser una categoría.
_SEGURO = re.compile(
    r"(?i)(?:promedios?|prom|average|avg|(?:valor(?:es)?|tiempo) medios?|sub ?total(?:es)?"
    r"|sumatoria|incert\w*|uncert\w*|desv\w*|std\w*|varianza|(?:precisi|resoluci|apreciaci)[oó]n"
    r"|error(?:es)? (?:t[ií]pico|est[aá]ndar|abs|rel|del?|instr)\w*|ordenada|intercep\w+)\b"
    r"|[±∑Σσ]|\+/?-|\w[\u0304\u0305]|ȳ"
)
TOTAL = re.compile(r"(?i)(?:(?:gran |sub ?)?total(?:es)?|promedios?)\b")
_RESUMEN = re.compile(
    rf"{_SEGURO.pattern}|(?:(?:gran )?total(?:es)?|sumas?|sum|resumen|c[aá]lculos?|resultados)\b"
    r"|(?:media|mean) |(?:medias?|mean|mediana|m[aá]x(?:imo)?|m[ií]n(?:imo)?|pendiente"
    r"|r\^?[²9]|d\.? ?e|sd|cv|(?-i:Error(?:es)?))(?: aritm\w+| \(.*\))?[.:= ]*$"
)
_REPETICION = re.compile(
    r"(?i).*\b(?:ensayo|serie|repetici[oó]n|r[eé]plica|corrida|medici[oó]n|medida|toma|tanda"
    r"|prueba|intento|vuelta|run|trial)\b"
)


class Cuerpo:
    """Las filas que siguen al encabezado. Cada vector tiene un valor por fila."""

    def __init__(self, rejilla: Rejilla, franja: Franja, filas: Vector) -> None:
        self.rejilla, self.franja, self.filas = rejilla, franja, filas
        self.tipos = np.ascontiguousarray(rejilla.tipos[:, seguidas(filas)])
        tipos = self.tipos[seguidas(franja.de_valores)]
        todos = self.tipos[seguidas(franja.columnas)].max(axis=0)
        palabras = (tipos == TEXTO) & ~self._con(ERRATA, franja.de_valores)
        escritas = (tipos > FALTA).sum(axis=0, dtype=np.int16)
        self.palabras, self.con_algo = palabras.sum(axis=0, dtype=np.int16), todos > VACIA
        self.plenas = (2 * escritas > len(tipos)) & (self.palabras == 0) & (tipos[0] > VACIA)
        self.resumenes, self.vagas = self._con_etiqueta()
        self.rotas = self._con_otro_rotulo(palabras[0]) | (self.palabras > 1) | self.vagas
        sin_palabras = (todos >= NUMERO) | (escritas == len(tipos)) | (tipos == FALTA).any(axis=0)
        con_palabras = (todos >= NUMERO) & (escritas > self.palabras)
        self.datos = np.where(self.palabras, con_palabras, sin_palabras) & ~self.resumenes
        self._numeros = [self._leer(j) for j in franja.de_valores[franja.clases == NUMERO]]

    def _leer(self, j: int) -> Vector:
        """Sin las comprobaciones de `conversion`: aquí los números solo sirven de indicio."""
        principio = Columna("", self.rejilla, j, self.filas[:1000])
        decimal = principio.decimal_probable
        escrituras = (escritura(forma) for forma in self.rejilla.formas if "9" in forma)
        if any(e.dudosa and e.marca != decimal for e in escrituras):
            return Columna("", self.rejilla, j, np.arange(len(self.rejilla.filas))).numeros(decimal)
        return self.rejilla.valores[j]

    def numeros(self, lugares: Vector, con_omitidas: bool = False) -> Vector:
        """Los números de esas filas, por columnas; si se pide, y los de las que hay entre ellas."""
        filas = self.filas[seguidas(lugares)]
        filas = np.arange(filas[0], filas[-1] + 1) if con_omitidas else filas
        return np.array([columna[seguidas(filas)] for columna in self._numeros] or [filas], float)

    def _con(self, patron: re.Pattern[str], columnas: Vector) -> Vector:
        """Las celdas de texto de esas columnas que empiezan con el patrón."""
        son = self.tipos[seguidas(columnas)] == TEXTO
        con_texto = np.flatnonzero(son.any(axis=0))
        formas = self.rejilla.codigos[:, seguidas(self.filas[seguidas(con_texto)])][columnas]
        son[:, seguidas(con_texto)] &= self.rejilla.con_forma(patron.match, formas)
        return son

    def _con_otro_rotulo(self, con_palabra: Vector) -> Vector:
        """Las filas donde la primera columna, que las numera o las nombra, cambia de clase."""
        j = self.franja.llenas[0]
        al_margen = self.tipos[max(self.franja.columnas[0] - 1, 0) : j] == TEXTO
        if j != self.franja.de_valores[0]:  # tras «Lote 1» y «Lote 2», «Otra cosa»
            sin_cifra = self._con(re.compile("[^9]*$"), self.franja.llenas[:1])[0]
            con_palabra = sin_cifra & (np.count_nonzero(self.tipos[j]) >= sin_cifra.sum() * 2 + 3)
        return np.asarray((self.tipos[j] == VACIA) | con_palabra | al_margen.any(axis=0))

    def _con_etiqueta(self) -> tuple[Vector, Vector]:
        """Las filas con «Promedio» o algo así antes de sus valores: las seguras y las vagas.

        En una columna de texto, «Total», «Media» o cualquiera entre dos filas de datos pueden ser
        una categoría: lo dirán sus números.
        """
        franja = self.franja
        columnas = np.arange(max(franja.columnas[0] - 1, 0), franja.de_valores[-1] + 1)
        son = vagas = self._con(_RESUMEN, columnas)
        if son.any():
            valores = self.tipos[columnas] >= NUMERO
            son &= ~np.logical_or.accumulate(valores)
            de_texto = np.isin(columnas, np.setdiff1d(franja.llenas, franja.de_valores))
            otras = np.pad(valores.any(axis=0) & ~son.any(axis=0), 1)
            dudosas = ~self._con(_SEGURO, columnas) | (otras[:-2] & otras[2:])
            vagas = son & dudosas & de_texto[:, None] & valores.any(axis=0)
        return np.any(son ^ vagas, axis=0), np.any(vagas, axis=0)

    def terminar(self, pisos: list[int], literal: bool) -> None:
        """Corta donde, tras un hueco, vienen otros nombres o el título de otra tabla."""
        columnas, titulo = self.franja.de_valores, ""
        nombres = [self.rejilla.fila(i, columnas) for i in pisos]
        tras_una_plena = self.datos & np.roll(self.plenas, 1)
        sueltas = (self.con_algo & ~self.datos) | ((self.palabras > 1) & ~tras_una_plena)
        sueltas[: np.argmax(self.datos) + 1] = False
        for k in np.flatnonzero(sueltas)[:_MAX_SUELTAS].tolist():
            textos = list(filter(None, self.rejilla.fila(self.filas[k], self.franja.columnas)))
            tras_hueco, termina = not self.con_algo[k - 1], False
            if self.rejilla.fila(self.filas[k], columnas) in nombres:
                termina, titulo = bool(titulo and not _REPETICION.match(titulo)), ""
            elif len(textos) == 1 and (len(self.franja.llenas) > 1 or tras_hueco):
                titulo = textos[0] if tras_hueco else titulo
                termina = tras_hueco and self.resumenes[k]
            elif self.palabras[k] >= min(2, len(columnas)) and not self.resumenes[k]:
                termina = not self.datos[k - 1] and self.plenas[k + 1 : k + 4].any()
                # Entre dos mediciones, «falló» no se salta: `columnas` lo señalará.
                self.datos[k] = self.datos[k - 1] and self.datos[k + 1 : k + 2].any()
            if termina and not literal:
                self.datos[k:] = self.resumenes[k:] = False
                break
        entre = np.flatnonzero(self.datos[:-2] & self.datos[2:] & ~self.datos[1:-1]) + 1
        self.datos[entre] = (self.con_algo & (self.palabras == 0) & ~self.resumenes)[entre]
