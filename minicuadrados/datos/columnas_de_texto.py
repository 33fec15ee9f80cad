"""La lectura entera, de la rejilla a sus columnas y sus avisos. Solo necesita NumPy."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from minicuadrados.datos.bloque import Bloque, localizar
from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.columna import Columna, columna_suelta
from minicuadrados.datos.conversion import Conversion
from minicuadrados.datos.formas import FALTA, NUMERO, TEXTO, VACIA
from minicuadrados.datos.franjas import SinTabla
from minicuadrados.datos.nombres import distinguir
from minicuadrados.datos.omisiones import avisos_del_bloque, dudar
from minicuadrados.datos.opciones import Opciones, como_lista
from minicuadrados.datos.origen import Aviso, avisar
from minicuadrados.datos.rejilla import Rejilla
from minicuadrados.datos.texto import partir
from minicuadrados.errores import ErrorDeDatos


@dataclass
class Leido:
    """Lo que se sacó de una rejilla."""

    bloque: Bloque
    columnas: dict[str, Vector]
    avisos: list[Aviso]
    omitidas: list[int]  # las filas con valores que quedan fuera, por su número
    decimal: str


def columnas_de(
    texto: str, opciones: Opciones | None = None
) -> tuple[dict[str, Vector], tuple[Aviso, ...]]:
    r"""Las columnas de un texto y sus avisos, con las reglas de `leer` y sin pandas.

    >>> columnas_de("x;y\n1;2,5\n2;N/D")[0]
    {'x': array([1., 2.]), 'y': array([2.5, nan])}
    """
    opciones = opciones or Opciones()
    rejilla = partir(texto.encode(errors="replace"), opciones.separador, opciones.decimal)
    lectura = leer_rejilla(rejilla, opciones)
    return lectura.columnas, tuple(lectura.avisos)


def leer_rejilla(rejilla: Rejilla, opciones: Opciones) -> Leido:
    """Recorta, localiza la tabla y convierte sus columnas."""
    rejilla = _recortar(rejilla, opciones)
    marcadas = _marcar_faltantes(rejilla, opciones)
    bloque = localizar(rejilla, opciones)
    if opciones.encabezado is None:
        bloque = _horizontal(bloque, opciones) or bloque
    if dudosas := [i for i in bloque.dudosas if i in bloque.filas]:
        raise dudar(bloque, dudosas[0], "coincide con un resumen de las de arriba, como sus medias")
    bloque.marcar()
    avisos, omitidas = avisos_del_bloque(bloque, opciones)
    nombres = distinguir(list(bloque.nombres.values()))
    columnas = [
        Columna(nombre, bloque.rejilla, j, bloque.filas_de(j))
        for nombre, j in zip(nombres, bloque.nombres, strict=True)
    ]
    avisos += [
        avisar("faltante", columna=c.nombre, marca=marca, cuantas=cuantas)
        for c in columnas
        for marca, donde in marcadas.items()
        if not bloque.rejilla.traspuesta and (cuantas := int(donde[c.j, c.filas].sum()))
    ]
    conversion = Conversion(opciones, avisos)
    leidas = zip(columnas, conversion.convertir(columnas), strict=True)
    completas = {c.nombre: _completar(v, bloque.datos[c.j], bloque.filas) for c, v in leidas}
    decimal = opciones.decimal or " y ".join(sorted(conversion.probados | conversion.supuestos))
    return Leido(bloque, completas, avisos, omitidas, decimal)


def _recortar(rejilla: Rejilla, opciones: Opciones) -> Rejilla:
    if not opciones.rango:
        return rejilla
    ejes = zip((rejilla.filas, rejilla.columnas), opciones.limites(), strict=True)
    filas, columnas = (slice(*np.searchsorted(eje, [r.start, r.stop])) for eje, r in ejes)
    recorte = rejilla.recortar(filas, columnas)
    if not (recorte.tipos >= NUMERO).any():
        todo = rejilla.rango([0, len(rejilla.filas) - 1], [0, len(rejilla.columnas) - 1])
        raise SinTabla(f"El rango {opciones.rango} no tiene números. El archivo ocupa {todo}.")
    return recorte


def _marcar_faltantes(rejilla: Rejilla, opciones: Opciones) -> dict[str, Vector]:
    """Da por faltantes las celdas con una marca declarada; -999 vale también por -999.0."""
    marcadas = {}
    for marca in como_lista(opciones.faltante):
        suelta = columna_suelta("", [marca.strip() if isinstance(marca, str) else float(marca)])
        texto, numero = str(marca).strip(), suelta.numeros(".,")[0]
        donde = np.zeros(rejilla.tipos.shape, bool)
        for j in range(len(donde)):
            c = Columna("", rejilla, j, np.arange(len(rejilla.filas)))
            if suelta.tipos[0] == NUMERO:
                donde[j] = (c.numeros(".") == numero) | (c.numeros(",") == numero)
            else:
                c = Columna("", rejilla, j, np.flatnonzero(c.escritas & (c.tipos != NUMERO)))
                donde[j, c.filas] = [celda.casefold() == texto.casefold() for celda in c.textos()]
        rejilla.tipos[donde], rejilla.codigos[donde] = FALTA, 0
        marcadas[texto] = donde
    return marcadas


def _horizontal(bloque: Bloque, opciones: Opciones) -> Bloque | None:
    """Una tabla más ancha que alta, con palabras a la izquierda y no arriba, está acostada."""
    rejilla, columnas = bloque.rejilla, np.array(list(bloque.nombres))
    filas = np.array([*bloque.pisos[-1:], *bloque.filas[:50]])
    tipos = rejilla.tipos[np.ix_(columnas, filas)]
    rotulos = int(np.argmax((tipos >= NUMERO).any(axis=1)))  # el nombre y, quizá, su unidad
    celdas = tipos[rotulos:]
    es_ancha = len(celdas) > max(len(filas), 2) > 1 and (len(filas) == 2 or not bloque.pisos)
    if len(filas) < 2 or not es_ancha or rotulos not in (1, 2) or (tipos[0] != TEXTO).any():
        return None
    if (celdas[:, 0] < NUMERO).mean() > 0.3 or (celdas == VACIA).mean() > 0.3:
        return None
    primera = rejilla.valores[columnas[rotulos:], filas[0]]
    sentidos = set(np.sign(np.diff(primera)[np.isfinite(np.diff(primera))]))
    if len(filas) > 2 and sentidos != {1} and (sentidos != {-1} or len(primera) < 5):
        return None  # Sin orden, pueden ser filas con su etiqueta.
    with suppress(ErrorDeDatos):
        tabla = slice(filas[0], filas[-1] + 1), slice(columnas[0], columnas[-1] + 1)
        girada = rejilla.recortar(*tabla).trasponer()
        girada.tipos = girada.tipos * np.isin(girada.columnas, rejilla.filas[filas])[:, None]
        return localizar(girada, Opciones(encabezado=int(girada.filas[0]), rango=opciones.rango))
    return None


def _completar(valores: Vector, suyas: Vector, filas: Vector) -> Vector:
    """Una columna más corta que la tabla lleva huecos en las filas que no son suyas."""
    if len(valores) == len(filas):
        return valores
    valores = valores.astype(object) if valores.dtype.kind == "i" else valores
    completa = np.full(len(filas), "NaT" if valores.dtype.kind in "Mm" else np.nan, valores.dtype)
    completa[suyas[filas]] = valores
    return completa
