"""Las celdas de un archivo, en filas y columnas.

No hay un objeto por celda: el texto se guarda entero, y de cada celda, dónde está, cuál es su forma
y qué número trae. Así las mismas reglas sirven para diez filas y para un millón.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np

from minicuadrados.datos.cifras import Vector, por_formas, por_tramos, reales
from minicuadrados.datos.formas import NUMERO, escritura, forma_de, tipo
from minicuadrados.datos.opciones import letras_de_columna

MAX_CELDAS = 50_000_000
LIBRE, NOMBRE, UNIDAD, DATO = range(4)  # el papel de una celda en la tabla
_MATRICES = ("inicio", "largo", "codigos", "tipos", "valores", "papeles")


@dataclass
class Rejilla:
    """Las matrices van por columnas: `tipos[j, i]` es la columna j de la fila i."""

    letras: bytes
    formas: list[str]  # la 0 es la de una celda vacía; la 1, la de un número de un libro
    filas: Vector  # el número de cada fila y de cada columna en el archivo, desde 1
    columnas: Vector
    separador: str  # vacío en un libro
    inicio: Vector
    largo: Vector
    codigos: Vector  # el lugar de la forma de cada celda en `formas`
    tipos: Vector
    valores: Vector  # NaN si no es un número; el punto de 1.200 es, por ahora, decimal
    papeles: Vector
    anchos: Vector | None = None  # en un texto, cuántas celdas traía cada línea
    sin_salto: bool = False  # si al texto le falta su último salto de línea
    traspuesta: bool = False

    def texto(self, i: int, j: int, cifras: int = 17) -> str:
        """Una celda. Un cálculo de un libro se redondea a esas cifras, como en su pantalla."""
        inicio, largo, numero = self.inicio[j, i], self.largo[j, i], float(self.valores[j, i])
        if largo or numero != numero:
            return _limpia(self.letras, inicio, largo, self.separador)
        return repr(float(f"{numero:.{cifras}g}") if numero % 1 else numero).removesuffix(".0")

    def fila(self, i: int, columnas: Iterable[int] | None = None) -> list[str]:
        """Los textos de una fila."""
        todas = range(len(self.columnas))
        return [self.texto(i, j) for j in (todas if columnas is None else columnas)]

    def con_forma(self, prueba: Callable[[str], Any], codigos: Vector) -> Vector:
        """Cuáles de esos códigos son de una forma que pasa la prueba."""
        pasan = np.array([codigos.size and prueba(forma) for forma in self.formas], bool)
        return pasan.take(codigos) if pasan.any() else np.zeros(codigos.shape, bool)

    def celda(self, i: int, j: int) -> str:
        """Su dirección en el archivo, como B7."""
        fila, columna = (self.filas[i], self.columnas[j])[:: -1 if self.traspuesta else 1]
        return f"{letras_de_columna(int(columna))}{fila}"

    def rango(self, filas: Any, columnas: Any) -> str:
        """El rectángulo que abarca esas filas y columnas, como B3:D20."""
        primera, ultima = ((np.min(v), np.max(v)) for v in (filas, columnas))
        return ":".join(map(self.celda, primera, ultima))

    def recortar(self, filas: Any, columnas: slice = slice(None)) -> "Rejilla":
        """Solo esas filas y columnas. Con rebanadas no se copia nada: los papeles se comparten."""
        recorte = self.cambiar(lambda matriz: matriz[columnas, filas])
        return replace(recorte, filas=self.filas[filas], columnas=self.columnas[columnas])

    def trasponer(self) -> "Rejilla":
        """Cada fila, como una columna."""
        girada = self.cambiar(np.transpose)
        return replace(girada, filas=self.columnas, columnas=self.filas, traspuesta=True)

    def cambiar(self, cambio: Callable[[Vector], Vector]) -> "Rejilla":
        """Otra rejilla, con el mismo cambio en todas las matrices."""
        matrices: Any = {nombre: cambio(getattr(self, nombre)) for nombre in _MATRICES}
        return replace(self, **matrices, anchos=None, sin_salto=False)


def _limpia(letras: bytes, inicio: int, largo: int, separador: str) -> str:
    """Sin comillas ni espacios en los extremos."""
    texto = letras[inicio : inicio + largo].decode(errors="replace").strip()
    if separador and texto.startswith('"'):
        dentro, _, resto = texto[1:].rpartition('"')
        return (dentro.replace('""', '"') + resto).strip()
    return texto


def seguidas(lugares: Vector) -> Any:
    """Unos lugares crecientes; como rebanada, si no tienen saltos, que así no se copia nada."""
    sin_saltos = len(lugares) and lugares[-1] - lugares[0] == len(lugares) - 1
    return slice(lugares[0], lugares[-1] + 1) if sin_saltos else lugares


def armar(letras: bytes, inicio: Vector, largo: Vector, separador: str = "") -> Rejilla:
    """La rejilla cuyas celdas están en esos lugares de `letras`."""
    codigo = defaultdict(count(2).__next__, {"": 0, "9": 1})
    codigos, tipos = np.zeros(inicio.size, np.int32), np.zeros(inicio.size, np.int8)
    valores = np.full(inicio.size, np.nan)

    def examinar(tramo: slice) -> None:
        inicios, largos = inicio.ravel()[tramo], largo.ravel()[tramo]
        sus_codigos, sus_tipos = codigos[tramo], tipos[tramo]
        for lugares, cifras in por_formas(letras, inicios, largos):
            forma = forma_de(_limpia(letras, inicios[lugares[0]], largos[lugares[0]], separador))
            sus_codigos[lugares], sus_tipos[lugares] = codigo[forma], (clase := tipo(forma))
            if clase != NUMERO:
                continue
            valores[tramo][lugares] = reales(cifras, e := escritura(forma))
            if e.dudosa and not cifras[0].all():  # un cero inicial quita la duda: es otra forma
                sus_codigos[lugares[cifras[0] == 0]] = codigo[forma.replace("9", "0", 1)]

    por_tramos(examinar, inicio.size)
    codigos = codigos.astype(np.min_scalar_type(len(codigo)))
    matrices: Any = (
        m.reshape(inicio.shape) for m in (codigos, tipos, valores, np.zeros_like(tipos))
    )
    columnas, filas = (np.arange(1, n + 1) for n in inicio.shape)
    return Rejilla(letras, list(codigo), filas, columnas, separador, inicio, largo, *matrices)


def de_columnas(columnas: Sequence[Sequence[str | float]]) -> Rejilla:
    """La rejilla de unas columnas del mismo largo, con textos y con números."""
    celdas = [celda for columna in columnas for celda in columna]
    forma = (len(columnas), len(celdas) // max(len(columnas), 1))
    textos = [c.encode(errors="replace") if isinstance(c, str) else b"" for c in celdas]
    largo = np.fromiter(map(len, textos), int).reshape(forma)
    rejilla = armar(b"".join(textos), largo.cumsum().reshape(forma) - largo, largo)
    numeros = np.array([np.nan if isinstance(c, str) else c for c in celdas], float).reshape(forma)
    son = np.isfinite(numeros)
    rejilla.valores[son], rejilla.tipos[son], rejilla.codigos[son] = numeros[son], NUMERO, 1
    return rejilla
