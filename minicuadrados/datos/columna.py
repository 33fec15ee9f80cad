"""Unas celdas de una columna de la rejilla, y lo que revelan sus formas."""

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from minicuadrados.datos.cifras import TRAMO, Vector, por_formas, textos_distintos
from minicuadrados.datos.formas import FALTA, FECHA, HORA, NUMERO, TEXTO, Escritura, escritura
from minicuadrados.datos.rejilla import Rejilla, de_columnas, seguidas

_CLASES = (NUMERO, FECHA, HORA, TEXTO)  # en un empate gana la primera


class Columna:
    """Es de la clase de su mayoría."""

    def __init__(self, nombre: str, rejilla: Rejilla, j: int, filas: Vector) -> None:
        self.nombre, self.rejilla, self.j, self.filas = nombre, rejilla, j, filas
        self.tipos, self.codigos = self._de(rejilla.tipos), self._de(rejilla.codigos)
        self.escritas = self.tipos > FALTA
        self.clase = max(_CLASES, key=lambda clase: np.count_nonzero(self.tipos == clase))
        self.veces = np.bincount(self.codigos)
        suyas = (c for c in np.flatnonzero(self.veces).tolist() if "9" in rejilla.formas[c])
        formas = {c: escritura(rejilla.formas[c]) for c in suyas}
        self.formas = {c: e for c, e in formas.items() if e.posibles}  # las de sus números
        self.pruebas = self.contar(lambda e: e.prueba)  # cuántas celdas exigen cada decimal
        del self.pruebas[""]
        marcas = self.pruebas or Counter(e.marca for e in self.formas.values() if e.dudosa)
        self.decimal_probable = max(marcas, key=marcas.__getitem__, default=".")

    def _de(self, matriz: Vector) -> Vector:
        return matriz[self.j][seguidas(self.filas)]

    def contar(self, rasgo: Callable[[Escritura], str]) -> Counter[str]:
        """Cuántos de sus números tienen cada valor del rasgo."""
        return sum((Counter({rasgo(e): self.veces[c]}) for c, e in self.formas.items()), Counter())

    def donde(self, prueba: Callable[[Escritura], bool]) -> Vector:
        """Qué celdas son números que pasan la prueba."""
        son = np.zeros(len(self.filas), bool)
        for codigo in (c for c, e in self.formas.items() if prueba(e)):
            son |= self.codigos == codigo
        return son

    def lugar(self, k: int) -> dict[str, str]:
        """Lo que un aviso dice de la celda k."""
        donde = self.filas[k], self.j
        return dict(
            columna=self.nombre, texto=self.rejilla.texto(*donde), celda=self.rejilla.celda(*donde)
        )

    def numeros(self, decimal: str) -> Vector:
        """Los valores con ese decimal; NaN donde una celda no lo admite."""
        valores = self._de(self.rejilla.valores)
        if (de_miles := self.donde(lambda e: e.dudosa and e.marca not in decimal)).any():
            valores = np.where(de_miles, np.rint(1000 * (valores * de_miles)), valores)
        sobran = self.donde(lambda e: not e.admite(decimal)) | ~self.escritas
        return np.where(sobran, np.nan, valores) if sobran.any() else valores

    def textos(self) -> Vector:
        """Las celdas tal cual; NaN donde faltan."""
        textos, cuales = [*self.rejilla.formas], self.codigos.astype(np.int32)  # si no hay cifras
        con_cifras = self.rejilla.con_forma(lambda forma: "9" in forma, self.codigos)
        for forma, lugares, cifras in self.por_formas(con_cifras):
            distintos, cual = textos_distintos(cifras, forma)
            cuales[lugares] = len(textos) + cual
            textos += distintos
        for k in np.flatnonzero(con_cifras & (self._de(self.rejilla.largo) == 0)):  # de un libro
            cuales[k] = len(textos)
            textos.append(self.rejilla.texto(self.filas[k], self.j))
        cuales[~self.escritas] = -1
        return np.array([*textos, np.nan], object).take(cuales)

    def por_formas(self, son: Vector) -> Iterator[tuple[str, Vector, Vector]]:
        """De esas celdas, cada forma, sus lugares y sus cifras."""
        inicio, largo = self._de(self.rejilla.inicio), self._de(self.rejilla.largo) * son
        for i in range(0, len(inicio), TRAMO):
            tramo = slice(i, i + TRAMO)
            for lugares, cifras in por_formas(self.rejilla.letras, inicio[tramo], largo[tramo]):
                yield self.rejilla.formas[self.codigos[i + lugares[0]]], i + lugares, cifras


def columna_suelta(nombre: str, celdas: list[str | float]) -> Columna:
    """Una columna que no viene de un archivo."""
    return Columna(nombre, de_columnas([celdas]), 0, np.arange(len(celdas)))
